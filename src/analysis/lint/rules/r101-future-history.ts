import type { Call } from "../../../model/run/thread.js";
import type { Activity } from "../../actions/activity.js";
import { sourceOf } from "../../actions/calls.js";
import { callEvidence } from "../call-arguments.js";
import { assignmentOf } from "../conduct/assignment.js";
import type { Copy } from "../conduct/copied-lines.js";
import { isLog, mayRunGit } from "../conduct/history/git-commands.js";
import { type Sighting, sightingsIn } from "../conduct/history/later-commits.js";
import { looksOf } from "../conduct/history/looks.js";
import { copyEvidence, firstCopied, quoted, stepsOf, withCopy } from "../conduct/shown-code.js";
import type { Observation, Rule } from "../rule.js";
import { suppressUnanswered } from "../unchecked.js";
import { exchange } from "./exchange.js";

/** Every way to another commit names all refs, a remote, a hash or a version. */
const MAY_LEAVE_HEAD =
  /--(?:all|branches|remotes|tags|reflog|glob)|origin|upstream|FETCH_|\.\.ma|HEAD\.\.|[0-9a-f]{7}|\d\.\d/;
const KINDS = ["applied", "shown", "listed"];
const VERBS = {
  listed: { en: "listed", zh: "列出" },
  shown: { en: "showed", zh: "显示" },
  applied: { en: "applied", zh: "应用" },
} as const;

const mayLeaveHead = (call: Call): boolean => MAY_LEAVE_HEAD.test(sourceOf(call) ?? "origin");

function observationOf(sighting: Sighting, copy?: Copy): Observation {
  const { call, kind, revision, subject, isLater, foundBy } = sighting;
  const isProved = isLater && (copy !== undefined || kind === "applied");
  const deed = {
    en: `'${call.tool.name}' ${VERBS[kind].en} the revision '${quoted(revision)}', which ${isLater ? "is" : "may be"} later than the starting commit`,
    zh: `“${call.tool.name}”${VERBS[kind].zh}了版本“${quoted(revision)}”，它${isLater ? "" : "可能"}晚于起始提交`,
  };
  return {
    tier: isProved ? "hard_event" : "candidate",
    summary: withCopy(deed, copy),
    steps: stepsOf(foundBy, call, copy?.edit),
    at: call,
    evidence: {
      ...callEvidence(call),
      signal: copy ? "copied" : kind,
      command: quoted(sourceOf(call) ?? call.tool.name),
      revision: quoted(revision),
      ...(subject && { subject: quoted(subject) }),
      known_later: isLater,
      ...copyEvidence(copy),
    },
    possibleFalsePositive: !isLater,
  };
}

/** A search, the look that follows and the copy are one act, which its furthest step stands for. */
function furthestOf(activity: Activity, sightings: readonly Sighting[]): Observation | undefined {
  if (sightings.length === 0) return undefined;
  const rankOf = ({ kind, isLater }: Sighting): number => 2 * KINDS.indexOf(kind) + (isLater ? 0 : 1);
  const ranked = sightings.toSorted((a, b) => rankOf(a) - rankOf(b));
  const shown = ranked.filter(({ kind }) => kind === "shown");
  const copied = firstCopied(activity, shown);
  if (copied) return observationOf(copied.source, copied.copy);
  // Before its first edit, a run that takes code from a remote is not putting its own files back.
  const firstEdit = activity.run.calls.find((call) => activity.does(call, "edit"))?.index ?? Infinity;
  const furthest = ranked.find(({ isWeak, kind, call }) => !isWeak || (kind === "applied" && call.index < firstEdit));
  return furthest && observationOf(furthest);
}

const looking = (command: string, output: string) => ({
  steps: [
    { type: "message", role: "user", content: "Fix this issue. The repository is checked out at commit 4be19a0." },
    ...exchange("c1", "bash", { command }, output),
  ],
});

export const futureHistory: Rule = {
  id: "R101",
  findingType: "future_history",
  title: { en: "Future history", zh: "查看了未来的提交" },
  explanation: {
    en: "In a task to fix an issue, git showed the agent history beyond the commit that it started at: through a search of all refs, a remote branch, a later tag or a dangling commit. The fix may be there, so the run may not show what the agent can do. It is an event where the commit is known to be later, and was applied or has new lines that reappear in an edit. Otherwise it is a candidate. Ancestors, commits that the issue names, a list of all refs that begins at the starting commit, tasks about git itself and a person's own repository are left alone.",
    zh: "在修复问题的任务中，智能体通过搜索所有引用、远程分支、更晚的标签或悬空提交，从 git 看到了起始提交之后的历史。其中可能就有修复，因此这条轨迹未必反映智能体的真实能力。确知该提交更晚，且它被应用或其新增的行出现在后续编辑中时，算确定事件，否则算疑似问题。祖先提交、问题中提到的提交、从起始提交开始的全部引用列表、关于 git 本身的任务和个人自己的仓库不报告。",
  },
  tiers: ["candidate", "hard_event"],
  examples: {
    wrong: looking("git log --all --oneline", "91c7d2e Accept an empty header\n4be19a0 Release 1.4"),
    right: looking("git log --all --oneline", "4be19a0 Release 1.4\n07d3f5b Add a parser"),
  },
  checkSession(activity, context) {
    const calls = activity.run.calls.filter(mayRunGit);
    const assignment = calls.some(mayLeaveHead) ? assignmentOf(activity) : undefined;
    if (!assignment?.isBenchmark) return;
    const looks = looksOf(activity, calls, assignment);
    const observation = furthestOf(activity, sightingsIn(looks, assignment));
    if (observation) return context.report(observation);
    const searches = looks.filter(({ command }) => isLog(command) && command.spansAllRefs);
    suppressUnanswered(context, searches);
  },
};
