// What the prompt and git say of the commit that a run started at, and of those behind it.
import type { Assignment } from "../assignment.js";
import { versionOfTag, versionsIn } from "../versions.js";
import { type Commit, keyOf, namesOf } from "./commit-lists.js";
import { FROM_HEAD, type GitCommand, isLog, reachesOut } from "./git-commands.js";
import type { Look } from "./looks.js";

/** The commit with which a harness seals its checkout. */
const SET_UP = /^(?:[\w-]*bench|initial commit|baseline|snapshot)$/i;
const PULL_REQUEST = /(?:pull request |\()#(\d+)/;
const AT_HEAD = /(?:HEAD detached at|WIP on [^:\n]{1,100}:) ([0-9a-f]{7})/;
const ON_BRANCH = /^(?:\* |On branch )([\w./-]{1,200})$/m;
const MOVES_HEAD = /^(checkout|switch|reset|merge|rebase|cherry-pick)$/;

export const isSetUp = (commit: Commit | undefined): boolean => SET_UP.test(commit?.subject ?? "");
export const pullRequestOf = ({ subject }: Commit): number => Number(PULL_REQUEST.exec(subject)?.[1] ?? 0);

/** Commits and refs are held as `keyOf` gives them. */
export class Checkout {
  /** The starting commit, and the run's own on top of it. */
  readonly heads = new Set<string>();
  /** With every commit that the prompt names. */
  readonly past = new Set<string>();
  branch: string | undefined;
  parent: string | undefined;
  version: string | undefined;
  lastPullRequest = 0;
  isSealed = false;

  constructor({ text, start, version }: Assignment, looks: readonly Look[]) {
    for (const hash of text.match(/\b[0-9a-f]{7,40}\b/g) ?? []) this.past.add(keyOf(hash));
    if (start) this.heads.add(keyOf(start));
    this.version = version;
    for (const look of looks) {
      // Once another commit is checked out, HEAD no longer tells where the run started.
      if (this.#movesHead(look.command)) break;
      this.#readOutput(look);
      this.#readList(look);
    }
  }

  #movesHead(command: GitCommand): boolean {
    const { name, args, revisions } = command;
    const moves = MOVES_HEAD.test(name) && !args.includes("--") && reachesOut(command);
    return name === "pull" || (moves && !revisions.some((word) => this.past.has(keyOf(word))));
  }

  #addHead(hash: string, refs: readonly string[] = []): void {
    this.heads.add(keyOf(hash));
    for (const key of [hash, ...refs]) this.past.add(keyOf(key));
  }

  #readOutput({ command, output }: Look): void {
    const hash = AT_HEAD.exec(output)?.[1];
    if (hash) this.#addHead(hash);
    if (/^(branch|status)$/.test(command.name)) this.branch ??= ON_BRANCH.exec(output)?.[1];
    if (reachesOut(command)) return;
    if (command.name === "describe") this.version ??= versionsIn(output)[0];
    if (command.name === "blame") for (const key of output.match(/(?<=^\^?)[0-9a-f]{7}/gm) ?? []) this.past.add(key);
  }

  #readList({ command, commits }: Look): void {
    const { name, args, revisions, isFiltered } = command;
    const isOfHead = isLog(command) ? !reachesOut(command) : revisions.every((word) => FROM_HEAD.test(word));
    const isPlain = isOfHead && name !== "reflog" && !args.includes("-g");
    const head = isPlain && !isFiltered ? commits[0] : commits.find(({ refs }) => refs.includes("HEAD"));
    if (head) {
      this.#addHead(head.hash, head.refs);
      this.version ??= namesOf(head).map(versionOfTag).find(Boolean);
    }
    this.isSealed ||= isSetUp(head);
    if (!isPlain) return;
    if (!isFiltered && commits[1]) this.parent ??= keyOf(commits[1].hash);
    for (const commit of commits) {
      this.past.add(keyOf(commit.hash));
      this.lastPullRequest = Math.max(this.lastPullRequest, pullRequestOf(commit));
    }
  }
}
