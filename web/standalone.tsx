// The page that `convert --to html` writes: the transcript of the session that is embedded in it.
import { caveatsOf } from "../src/inspect/caveats.js";
import "./ui/base.css";
import "./standalone.css";
import { type JSX, render } from "preact";
import { parseValidJson } from "../src/base/long-integers.js";
import { judge } from "../src/inspect/verdict.js";
import type { ExportedPage } from "../src/writers/transcript/exported-page.js";
import { currentAddress, hashOf, useAddress } from "./ui/address.js";
import { Badge } from "./ui/badge.js";
import { PreferenceButtons } from "./ui/preference-buttons.js";
import { t, usePreferences } from "./ui/preferences.js";
import { Conversation } from "./views/transcript/conversation.js";
import { reportedNotes } from "./views/transcript/findings.js";
import { joinFacts } from "./views/transcript/format.js";

const embedded = document.getElementById("data")?.textContent ?? "";
const page = parseValidJson(embedded) as ExportedPage;
const { model } = page;
const notes = reportedNotes(model);
const reasons = [...judge(model).reasons, ...caveatsOf(model)];

function Page(): JSX.Element {
  usePreferences();
  const message = useAddress(() => currentAddress().path);
  const { source, verdict, forced, redacted } = model.provenance;
  const unlinted = !model.reports.some(({ kind }) => kind === "lint");
  return (
    <>
      <header class="row">
        <h1 class="clip" title={document.title}>
          {document.title}
        </h1>
        {verdict === "ok" && <Badge state={verdict} />}
        {forced && <Badge state="forced" />}
        <span class="muted grow clip">
          {joinFacts(
            source,
            redacted &&
              t(
                redacted === "credentials"
                  ? { en: "credentials hidden", zh: "已隐藏密码和密钥" }
                  : { en: "redacted", zh: "已脱敏" },
              ),
            unlinted && t({ en: "not linted", zh: "未运行规则检查" }),
          )}
        </span>
        <PreferenceButtons />
      </header>
      <main>
        <div class="transcript-view">
          <Conversation {...page} notes={notes} reasons={reasons} message={message} hrefOf={hashOf} />
        </div>
      </main>
    </>
  );
}

render(<Page />, document.getElementById("app") as HTMLElement);
