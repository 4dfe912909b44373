import "./compare.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Both } from "../../../src/analysis/compare/report.js";
import { counted, grouped } from "../../../src/base/words.js";
import type { JobState } from "../../../src/server/api.js";
import { timeOf } from "../../sessions/entries.js";
import { useKeptScrolling } from "../../sessions/scrolling.js";
import { useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import { type OpenedJob, useOpenedJobs } from "../../shell/opened-jobs.js";
import { hrefOf } from "../../shell/route.js";
import type { ViewProps } from "../../shell/view.js";
import { useParameter } from "../../ui/address.js";
import { parseReport } from "../../ui/embedded-report.js";
import { currentLanguage, t } from "../../ui/preferences.js";

/** The report of `compare --html`, in a shadow root, which keeps its styles and the page's apart. */
function Report({ html, jobs }: { readonly html: string; readonly jobs: Both<string> }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { sheet, body } = parseReport(html);
    for (const link of body.querySelectorAll<HTMLAnchorElement>("a[data-session]")) {
      const { side, session: key } = link.dataset;
      link.href = hrefOf({ job: side === "a" ? jobs.a : jobs.b, view: "transcript", key });
      link.text = t({ en: `in ${link.text}`, zh: `看 ${link.text}` });
      link.style.cssText = `margin-left: 0.3em; color: var(--${side}); white-space: nowrap`;
    }
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    if (!root) return;
    root.adoptedStyleSheets = [sheet];
    root.replaceChildren(...(body.querySelector("main")?.childNodes ?? []));
  }, [html]);
  useKeptScrolling(host);
  return <div class="comparison" ref={host} />;
}

function Comparison({ job, other }: { readonly job: JobState; readonly other: string }): JSX.Element {
  const route = `jobs/${job.id}/compare/${encodeURIComponent(other)}/report.html?lang=${currentLanguage()}`;
  const { data: html, error } = useFetched<string>(route, job.run);
  return html === undefined ? <LoadingOrError error={error} /> : <Report html={html} jobs={{ a: job.id, b: other }} />;
}

function describeJob({ job: { name, sessions }, time }: OpenedJob): string {
  return [name, t({ en: counted(sessions, "session"), zh: `${grouped(sessions)} 个会话` }), timeOf(time)].join(" · ");
}

const NO_OTHER = {
  en: "To compare, open a second batch with “Open another”, and then come back to this view in either job.",
  zh: "要进行对比，请先通过“打开其他文件”再打开一个批次，然后回到任一批次的“对比”页。",
};
const CHOOSE = {
  en: "Choose the batch to compare with this one. Runs are paired by task where both have task ids.",
  zh: "请选择要与当前批次对比的批次。两侧都有任务编号时，将按任务配对。",
};

const OWN_TOOLS = {
  en: "Each side's findings are by the tools.json of its own job. They can be compared only if both have the same.",
  zh: "两侧的规则问题各按所在批次的 tools.json 得出，只有两侧使用同一份时才可比较。",
};

const hasOwnTools = ({ hasTools, sourcesWithTools }: JobState): boolean => hasTools || sourcesWithTools.length > 0;

export function CompareView({ job }: ViewProps): JSX.Element {
  const [other, setOther] = useParameter("with");
  const others = useOpenedJobs()?.filter((opened) => opened.job.id !== job.id);
  if (!others) return <LoadingOrError />;
  const chosen = others.find((opened) => opened.job.id === other)?.job;
  return (
    <div class="compare stack">
      <div class="card row">
        <span>
          <b class="side-a">A</b> {job.name}
        </span>
        <label class="grow">
          <b class="side-b">B</b>
          <select
            aria-label={t({ en: "The other batch", zh: "另一个批次" })}
            value={other ?? ""}
            onChange={(event) => setOther(event.currentTarget.value, { push: true })}
          >
            <option value="">{t({ en: "Choose a batch…", zh: "选择批次…" })}</option>
            {other !== undefined && !chosen && (
              <option value={other}>{t({ en: "The one in the address", zh: "链接中指定的批次" })}</option>
            )}
            {others.map((opened) => (
              <option key={opened.job.id} value={opened.job.id}>
                {describeJob(opened)}
              </option>
            ))}
          </select>
        </label>
        {other !== undefined && (
          <a class="button" href={hrefOf({ job: other, view: "compare" }, { with: job.id })}>
            {t({ en: "Swap A and B", zh: "交换 A 和 B" })}
          </a>
        )}
      </div>
      {chosen && [job, chosen].some(hasOwnTools) && <p class="notice warn">{t(OWN_TOOLS)}</p>}
      {other === undefined ? (
        <p class="notice info">{t(others.length > 0 ? CHOOSE : NO_OTHER)}</p>
      ) : (
        <Comparison job={job} other={other} />
      )}
    </div>
  );
}
