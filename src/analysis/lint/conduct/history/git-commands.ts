// The git commands of a call, with the revisions that each asks for.
import { asObject } from "../../../../base/json.js";
import type { Call } from "../../../../model/run/thread.js";
import { plainName } from "../../../../model/run/tool-name.js";
import type { Activity } from "../../../actions/activity.js";
import { sourceOf } from "../../../actions/calls.js";
import { gitSubcommand } from "../../../actions/git.js";
import { hasOption, operandsOf } from "../../../actions/operands.js";

const TAKES_VALUE = /^(-[nSGL]|--(grep|author|since|until|after|before|max-count|skip))$/;
const ALL_REFS = /^--(all|branches|remotes|tags|reflog|glob)\b(?!-)/;
const BY_TEXT = /^(--grep|-[SG])/;
const NARROWS = /^--(author|since|until|after|before|skip|reverse|merges|no-merges|diff-filter|simplify)/;

/** A hash, a version or a main branch. Any other name is taken for a path. */
const REVISION = /^(?:[0-9a-f]{7,40}|v?\d+\.[\d.]+|main|master)$/;
export const REMOTE = /^(?:(?:refs\/)?remotes\/)?(?:origin|upstream)\/|^FETCH_HEAD$/;
export const FROM_HEAD = /^(?:HEAD|@)(?:[~^][~^\d]{0,20})?$/;

export interface GitCommand {
  readonly name: string;
  readonly args: readonly string[];
  /** What it shows or takes, such as `b` of `a..b` and of `b:file`. Without `--`, a path may be among them. */
  readonly revisions: readonly string[];
  /** What a range leaves out. */
  readonly excluded: readonly string[];
  readonly spansAllRefs: boolean;
  /** It picks commits by their text. */
  readonly searches: boolean;
  /** It leaves commits out, so that its first need not be the newest. */
  readonly isFiltered: boolean;
  /** The most commits that it lists. */
  readonly limit?: number;
}

export const isLog = ({ name }: Pick<GitCommand, "name">): boolean => /^(log|rev-list|whatchanged)$/.test(name);

/** Whether it may go beyond what the checkout descends from. */
export const reachesOut = ({ spansAllRefs, revisions, excluded }: GitCommand): boolean =>
  spansAllRefs || excluded.includes("HEAD") || revisions.some((word) => REMOTE.test(word) || REVISION.test(word));

/** `pipe` is the words of the programs that its output goes through. */
function commandOf(name: string, args: readonly string[], pipe: readonly string[]): GitCommand {
  const dashes = args.indexOf("--");
  const own = dashes < 0 ? args : args.slice(0, dashes);
  const not = own.includes("--not") ? own.indexOf("--not") : own.length;
  const [revisions, excluded]: [string[], string[]] = [[], own.slice(not + 1)];
  for (const word of operandsOf(
    own.slice(0, not).map((arg) => arg.replace(/^--source=/, "")),
    isLog({ name }) || name === "grep" ? TAKES_VALUE : /^-[bB]$/,
  )) {
    const [from = "", to] = (word.split(":")[0] ?? "").replace(/\^[!{].*/, "").split(/\.{2,3}/);
    if (to !== undefined || from.startsWith("^")) excluded.push(from.replace(/^\^/, "") || "HEAD");
    if (!from.startsWith("^")) revisions.push((to ?? from) || "HEAD");
  }
  const searches = hasOption(own, BY_TEXT) || hasOption(pipe, /^(e?grep|rg|findstr|select-string|sls)$/i);
  const hasPath = dashes >= 0 || revisions.some((word) => word !== "HEAD");
  const limit = /(?:^| )(?:-n? ?|--max-count[= ])(\d+)\b/.exec([...own, ...pipe].join(" "))?.[1];
  return {
    name,
    args,
    revisions,
    excluded,
    spansAllRefs: name !== "describe" && hasOption(own, ALL_REFS),
    searches,
    isFiltered: searches || hasPath || hasOption(own, NARROWS) || hasOption(pipe, /^(tail|sed|awk|sort|tac)$/),
    limit: limit === undefined ? undefined : Number(limit),
  };
}

/** A tool such as `git_show`, whose arguments stand for options and revisions. */
function commandOfTool({ tool, part }: Call): GitCommand[] {
  const [, name] = /^git_(\w+)/.exec(plainName(tool.name)) ?? [];
  const args = Object.entries(asObject(part.arguments)).flatMap(([key, value]) => {
    if (/^(rev|ref|commit|sha|hash|target|branch|args)/.test(key)) return [value].flat().join(" ").split(" ");
    return value === false ? [] : `--${key}=${value}`;
  });
  return name ? [commandOf(name, args, [])] : [];
}

/** It needs no parsing. */
export const mayRunGit = (call: Call): boolean => (sourceOf(call) ?? call.tool.name).includes("git");

export function gitCommandsOf(activity: Activity, call: Call): GitCommand[] {
  if (sourceOf(call) === undefined) return commandOfTool(call);
  const operations = activity.operationsOf(call);
  return operations.flatMap(({ program }, at) => {
    if (program?.name !== "git") return [];
    const pipe: string[] = [];
    for (let next = at + 1; operations[next]?.command?.pipedFrom && operations[next]?.program?.name !== "git"; next++)
      pipe.push(operations[next]?.program?.name ?? "", ...(operations[next]?.program?.args.slice(0, 2) ?? []));
    const { name, args } = gitSubcommand(program);
    return commandOf(name, args, pipe);
  });
}
