import "./ui/base.css";
import "./shell/shell.css";
import { type JSX, render } from "preact";
import type { Catalogue } from "../src/server/api.js";
import { useFetched } from "./shell/client.js";
import { Job } from "./shell/job.js";
import { Pending } from "./shell/pending.js";
import { usePlace } from "./shell/route.js";
import { Start } from "./shell/start.js";
import { t, usePreferences } from "./ui/preferences.js";
import { Switches } from "./ui/switches.js";

function App(): JSX.Element {
  usePreferences();
  const place = usePlace();
  const { data: catalogue, error } = useFetched<Catalogue>("catalogue");
  const page =
    catalogue &&
    (place ? <Job key={place.job} catalogue={catalogue} place={place} /> : <Start catalogue={catalogue} />);
  return (
    <>
      <header class="top row no-print">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width="22" height="22" />
          trajkit
        </a>
        <span class="grow" />
        {place && (
          <a class="button" href="#/">
            {t({ en: "Open another", zh: "打开其他文件" })}
          </a>
        )}
        <Switches />
      </header>
      <main>{page ?? <Pending error={error} />}</main>
    </>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);
