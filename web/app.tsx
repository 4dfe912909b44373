import "./ui/base.css";
import "./shell/shell.css";
import { type JSX, render } from "preact";
import type { Catalogue } from "../src/server/api.js";
import { useFetched } from "./shell/client.js";
import { JobPage } from "./shell/job.js";
import { LoadingOrError } from "./shell/loading.js";
import { useRoute } from "./shell/route.js";
import { StartPage } from "./shell/start.js";
import { currentAddress, useAddress } from "./ui/address.js";
import { PreferenceButtons } from "./ui/preference-buttons.js";
import { t, usePreferences } from "./ui/preferences.js";

function App(): JSX.Element {
  usePreferences();
  const place = useRoute();
  const job = useAddress(() => /^\/([\w-]+)/.exec(currentAddress().path)?.[1]);
  const { data: catalogue, error } = useFetched<Catalogue>("catalogue");
  const page =
    catalogue &&
    (job ? <JobPage key={job} catalogue={catalogue} id={job} route={place} /> : <StartPage catalogue={catalogue} />);
  return (
    <>
      <header class="top row no-print">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width="22" height="22" />
          trajkit
        </a>
        <span class="grow" />
        {job && (
          <a class="button" href="#/">
            {t({ en: "Open another", zh: "打开其他文件" })}
          </a>
        )}
        <PreferenceButtons />
      </header>
      <main>{page ?? <LoadingOrError error={error} />}</main>
    </>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);
