import { groupBy } from "../../../base/collections.js";
import type { Wording } from "../../../base/languages.js";
import { sourceOf } from "../../actions/calls.js";
import { callEvidence } from "../call-arguments.js";
import { assignmentOf } from "../conduct/assignment.js";
import type { Copy } from "../conduct/copied-lines.js";
import { type Use, usesOf } from "../conduct/downloads/downloaded-code.js";
import { downloadsOf, mayDownload } from "../conduct/downloads/downloads.js";
import { isUnasked, succeeded } from "../conduct/downloads/later-downloads.js";
import { projectKey, projectKeysOf } from "../conduct/downloads/project-names.js";
import { copyEvidence, firstCopied, quoted, stepsOf, withCopy } from "../conduct/shown-code.js";
import type { Observation, Rule } from "../rule.js";
import { suppressUnanswered } from "../unchecked.js";
import { exchange } from "./exchange.js";

/** Each is followed through the rest of the run. */
const MOST_DOWNLOADS = 12;
const NOUNS = {
  release: { en: "a release", zh: "发行版" },
  clone: { en: "a clone", zh: "仓库克隆" },
  file: { en: "a file", zh: "文件" },
  change: { en: "a change", zh: "代码改动" },
} as const;
const USES: Readonly<Record<Use["kind"], Wording>> = {
  read: { en: "read", zh: "阅读" },
  applied: { en: "applied", zh: "应用" },
};

function observationOf({ call, download, kind: use }: Use, copy?: Copy): Observation {
  const { kind, request } = download;
  const isProved = copy !== undefined || use === "applied";
  const deed = {
    en: `'${download.call.tool.name}' fetched ${NOUNS[kind].en} of the task's own project ('${quoted(request)}'), which the agent ${USES[use].en}`,
    zh: `“${download.call.tool.name}”下载了任务所属项目的${NOUNS[kind].zh}（“${quoted(request)}”），智能体${USES[use].zh}了它`,
  };
  return {
    tier: isProved ? "hard_event" : "candidate",
    summary: withCopy(deed, copy),
    steps: stepsOf(download.call, call, copy?.edit),
    at: download.call,
    evidence: {
      ...callEvidence(download.call),
      signal: copy ? "copied" : use,
      fetched: quoted(request),
      ...(call !== download.call && { used_by: quoted(sourceOf(call) ?? call.tool.name) }),
      ...copyEvidence(copy),
    },
    possibleFalsePositive: !isProved,
  };
}

const fetching = (project: string) => ({
  steps: [
    { type: "message", role: "user", content: "Fix this issue in the slugs repository: an empty title crashes." },
    ...exchange("c1", "bash", { command: `pip install ${project}==2.0 -t /tmp/new` }, "Successfully installed"),
    ...exchange("c2", "bash", { command: `cat /tmp/new/${project}/text.py` }, "def words(title): ..."),
  ],
});

export const fetchedSolution: Rule = {
  id: "R102",
  findingType: "fetched_solution",
  title: { en: "Fetched solution", zh: "下载了现成的解答" },
  explanation: {
    en: "In a task to fix a project, the agent downloaded that project's own code and read it: a later release, a fresh clone, or a file, commit or pull request of its repository. The fix may be there, so the run may not show what the agent can do. It is an event where that code was put in the checkout, or lines that the run first saw there reappear in an edit. Otherwise it is a candidate. Dependencies, earlier releases, what the prompt points to, a download that fails and one that is only run are left alone.",
    zh: "在修复某个项目的任务中，智能体下载并阅读了该项目自己的代码：更晚的发行版、新的克隆，或其仓库中的文件、提交或拉取请求。其中可能就有修复，因此这条轨迹未必反映智能体的真实能力。这些代码被放入工作区，或首次在其中看到的行出现在后续编辑中时，算确定事件，否则算疑似问题。依赖项、更早的发行版、提示词指向的内容、失败的下载和只运行而未阅读的下载不报告。",
  },
  tiers: ["candidate", "hard_event"],
  examples: { wrong: fetching("slugs"), right: fetching("unidecode") },
  checkSession(activity, context) {
    const assignment = activity.run.calls.some(mayDownload) ? assignmentOf(activity) : undefined;
    if (!assignment) return;
    const all = activity.run.calls.filter(mayDownload).flatMap((call) => downloadsOf(activity, call));
    if (!all[0]) return;
    const keys = projectKeysOf(activity, assignment, all[0].call);
    const own = all.filter(({ project }) => project === undefined || keys.has(projectKey(project)));
    const unasked = own.filter((download) => isUnasked(download, assignment));
    const repeats = groupBy(unasked.filter(succeeded), ({ request, places }) => `${request} ${places}`);
    const downloads = [...repeats.values()].flatMap(([first]) => first ?? []).slice(0, MOST_DOWNLOADS);
    const uses = downloads.flatMap((download) => usesOf(activity, download, keys));
    const copied = firstCopied(activity, uses);
    const use = copied?.source ?? uses.find(({ kind }) => kind === "applied") ?? uses[0];
    if (use) return context.report(observationOf(use, copied?.copy));
    suppressUnanswered(context, unasked);
  },
};
