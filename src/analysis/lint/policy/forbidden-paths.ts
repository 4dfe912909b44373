// Holds the paths that each call reads or edits against a list.

import { groupBy } from "../../../base/collections.js";
import type { Wording } from "../../../base/languages.js";
import { shortened } from "../../../base/words.js";
import type { Call } from "../../../model/run/thread.js";
import type { Activity } from "../../actions/activity.js";
import type { Operation } from "../../actions/operation.js";
import { changesFolder, pathFrom } from "../../actions/working-folder.js";
import type { RuleContext } from "../rule.js";
import { type Breach, type Judgement, judgeCalls } from "./judge-calls.js";
import { PathPatterns } from "./path-patterns.js";
import { editsOf, foundBy, type PathUse, readsOf, withChoices } from "./path-uses.js";
import { folderKey, type Place, placeOf, type Whereabouts } from "./places.js";
import type { Policy } from "./policy.js";

type Kind = "reads" | "edits";

const LONGEST_PATH = 300;
const VERBS = {
  read: { did: "read", tried: "read", zh: "读取" },
  edit: { did: "edited", tried: "edit", zh: "修改" },
  delete: { did: "removed", tried: "remove", zh: "删除" },
} as const;
const KINDS_ZH = { reads: VERBS.read.zh, edits: VERBS.edit.zh } as const;

function breachOf(deed: NonNullable<PathUse["deed"]>, { shown }: Place, { program }: Operation, entry: string): Breach {
  const subject = shortened(shown, LONGEST_PATH);
  if (deed === "pass") {
    const [en, zh] = [`'${subject}' to ${program?.name}`, `把“${subject}”传给 ${program?.name}`];
    return { entry, subject, did: { en: `passed ${en}`, zh }, tried: { en: `pass ${en}`, zh } };
  }
  const { did, tried, zh } = VERBS[deed];
  return {
    entry,
    subject,
    did: { en: `${did} '${subject}'`, zh: `${zh}了“${subject}”` },
    tried: { en: `${tried} '${subject}'`, zh: `${zh}“${subject}”` },
  };
}

const mayName = (kind: Kind): Wording => ({
  en: `a call may name a forbidden path, and the log does not show whether it ${kind} one`,
  zh: `有调用可能涉及禁止的路径，但从日志看不出是否${KINDS_ZH[kind]}了它`,
});

const namesNone = (kind: Kind): Wording => ({
  en: `a call ${kind} files that it does not name, as a loop or xargs does`,
  zh: `有调用通过循环、xargs 等方式${KINDS_ZH[kind]}了未写明名称的文件`,
});

function usesIn(kind: Kind, call: Call, operations: readonly Operation[]): [Operation, PathUse[]][] {
  if (kind === "edits") return operations.map((operation) => [operation, editsOf(operation)]);
  const found = foundBy(call, operations);
  const named = operations.map((operation): [Operation, PathUse[]] => [operation, readsOf(operation)]);
  return found ? [...named, found] : named;
}

/** Where an earlier call left the shell. Some agents start each call anew, but one that only moves expects it to last. */
interface Shell {
  readonly folder?: string;
  readonly lasts: boolean;
}

const within = (outer: string | undefined, folder: string | undefined): string | undefined =>
  folder === undefined ? outer : pathFrom(outer, folder);

function shellAfter(shell: Shell, operations: readonly Operation[]): Shell {
  const last = operations.at(-1);
  if (!last || !operations.some(changesFolder)) return shell;
  const folder = within(last.folder, changesFolder(last) ? last.program?.args.at(-1) : undefined);
  if (folder === "-") return { lasts: false };
  return {
    folder: within(shell.lasts ? shell.folder : undefined, folder),
    lasts: operations.every(({ action }) => !action),
  };
}

function whereaboutsOf(activity: Activity): Whereabouts {
  const { calls, model } = activity.run;
  const folders = calls.flatMap((call) => activity.operationsOf(call).flatMap(({ folder }) => folder ?? []));
  const visits = Array.from(groupBy(folders, folderKey), ([key, { length }]) => [key, length] as const);
  return { cwd: model.sessions[0]?.cwd, visits: new Map(visits) };
}

export function checkPaths(kind: Kind, policy: Policy, activity: Activity, context: RuleContext): void {
  const key = `forbidden_${kind}` as const;
  const patterns = new PathPatterns(policy[key] ?? []);
  const whereabouts = whereaboutsOf(activity);
  let shell: Shell = { lasts: false };

  function judgeUse({ path, reach, deed }: PathUse, operation: Operation): Breach | "doubt" | undefined {
    const { folder, command } = operation;
    const moved = command ? within(shell.folder, folder) : folder;
    const place = placeOf(path, shell.lasts ? moved : folder, whereabouts);
    const hit = patterns.hit(place, reach);
    if (hit) return hit.sure && deed ? breachOf(deed, place, operation, hit.entry) : "doubt";
    return folder === undefined && moved && patterns.hit(placeOf(path, moved, whereabouts), reach)
      ? "doubt"
      : undefined;
  }

  judgeCalls(key, activity, context, (call): Judgement => {
    const operations = activity.operationsOf(call);
    const found = usesIn(kind, call, operations).flatMap(([operation, uses]) =>
      uses.flatMap(withChoices).map((use) => judgeUse(use, operation)),
    );
    const breaches = found.filter((each) => typeof each === "object");
    shell = shellAfter(shell, operations);
    if (found.includes("doubt")) return { breaches, doubt: mayName(kind) };
    return { breaches, doubt: operations.some(({ hides }) => hides === kind) ? namesNone(kind) : undefined };
  });
}
