// Where a commit, branch or tag stands against the commit that the run started at, by all that the run was shown.
import { hasOption, valuesOf } from "../../../actions/operands.js";
import { type Assignment, blamedNumbers } from "../assignment.js";
import { isLaterVersion, versionOfTag, versionsIn } from "../versions.js";
import { Checkout, isSetUp, pullRequestOf } from "./checkout.js";
import { type Commit, keyOf, namesOf } from "./commit-lists.js";
import { FROM_HEAD, type GitCommand, isLog, reachesOut } from "./git-commands.js";
import type { Look } from "./looks.js";

export type Place = "past" | "later" | "unknown";

const STASH = /^(?:WIP on|index on|untracked files on|On) \S+(?: branch\))?: /;
const BEHIND = /branch is behind '([^'\n]+)'/;
const AFTER_HEAD = /--(?:contains|no-merged)(?:$| HEAD)/;
/** A commit may be written some time before it lands. */
const DAY = 86_400_000;

/** Pull requests land out of order, so only one well below the last is taken for past. */
const SETTLED = 0.9;

const isWhole = ({ spansAllRefs, isFiltered, excluded }: GitCommand): boolean =>
  spansAllRefs && !isFiltered && excluded.length === 0;

export class Timeline {
  readonly checkout: Checkout;
  readonly #later = new Set<string>();
  readonly #blamed: Set<string>;
  readonly #versionsInPrompt: Set<string>;
  readonly #ownSubjects = new Set<string>();
  #time: number | undefined;
  /** A list of all refs began at the starting commit, so no ref leads beyond it. */
  endsAtStart = false;

  constructor(assignment: Assignment, looks: readonly Look[]) {
    this.checkout = new Checkout(assignment, looks);
    this.#blamed = blamedNumbers(assignment);
    this.#versionsInPrompt = new Set(versionsIn(assignment.text));
    for (const look of looks) this.#read(look);
    // A log lists the newest first. What stands above the starting commit is the firmer evidence, so it is read first.
    const logs = looks.filter(({ command }) => isLog(command) && reachesOut(command));
    for (const commits of logs.map((look) => this.#markLater(look))) this.#markPast(commits);
  }

  /** Something is known to lie beyond the starting commit. */
  get hasFuture(): boolean {
    return this.#later.size > 0;
  }

  placeOf(revision: string): Place {
    const key = keyOf(revision);
    if (FROM_HEAD.test(key) || this.checkout.past.has(key)) return "past";
    if (this.#later.has(key)) return "later";
    const [version, current] = [versionOfTag(key), this.checkout.version];
    if (version && this.#versionsInPrompt.has(version)) return "past";
    if (!version || !current) return "unknown";
    return isLaterVersion(version, current) ? "later" : "past";
  }

  /** By its other names and its date too, where they were printed. */
  placeOfCommit(commit: Commit): Place {
    const { hash, time } = commit;
    const places = [hash, ...namesOf(commit)].map((name) => this.placeOf(name));
    const place = places.find((each) => each !== "unknown");
    if (place || time === undefined || this.#time === undefined) return place ?? "unknown";
    if (Math.abs(time - this.#time) <= DAY) return "unknown";
    return time > this.#time ? "later" : "past";
  }

  #read({ command: { name, args, searches }, output, commits }: Look): void {
    const [message] = name === "commit" ? valuesOf(args, /^(-\w*m|--message)$/) : [];
    if (message) this.#ownSubjects.add(message.split("\n")[0] ?? "");
    if (name === "commit") this.checkout.past.add(/ ([0-9a-f]{7})[0-9a-f]*\]/.exec(output)?.[1] ?? "HEAD");
    const tags = name === "tag" && AFTER_HEAD.test(args.join(" ")) ? output.split(/\s+/).filter(versionOfTag) : [];
    for (const ref of tags.concat(BEHIND.exec(output)?.[1] ?? [])) this.#later.add(ref);
    if (name === "branch" && !searches && !hasOption(args, /^(-r|--remotes)$/)) this.#readBranches(args, output);
    for (const commit of commits) {
      const isBlamed = commit.subject.match(/(?<=#)\d+/g)?.some((number) => this.#blamed.has(number));
      if (isBlamed || this.#isOwn(commit) || isSetUp(commit)) this.checkout.past.add(keyOf(commit.hash));
      if (this.#isHead(commit)) this.#time ??= commit.time;
    }
  }

  /** The branches that contain a commit have the current one, marked with a star, among them if it is past. */
  #readBranches(args: readonly string[], output: string): void {
    const [revision] = valuesOf(args, /^--contains$/);
    if (revision === undefined) return;
    if (/^\* /m.test(output)) this.checkout.past.add(keyOf(revision));
    else if (/^ {0,2}remotes\//m.test(output)) this.#later.add(keyOf(revision));
  }

  #isOwn = ({ subject }: Commit): boolean => STASH.test(subject) || this.#ownSubjects.has(subject);

  #isHead = ({ hash }: Commit): boolean => this.checkout.heads.has(keyOf(hash));

  #seemsPast = (commit: Commit): boolean => {
    const number = pullRequestOf(commit);
    return this.placeOfCommit(commit) === "past" || (number > 0 && number < SETTLED * this.checkout.lastPullRequest);
  };

  /** Gives the rest of the list. */
  #markLater({ command, commits: listed }: Look): Commit[] {
    const commits = listed.filter((commit) => !this.#isOwn(commit));
    if (command.args.includes("--reverse")) commits.reverse();
    const { parent, past } = this.checkout;
    const [first, second] = commits;
    // A harness's own commit is the newest by date even where it left later ones in.
    if (isSetUp(first) && second && parent && isWhole(command) && parent !== keyOf(second.hash)) commits.shift();
    else if (first && isWhole(command) && (this.#isHead(first) || isSetUp(first))) this.endsAtStart = true;
    const later = this.#countLater(command, commits);
    for (const commit of commits.slice(0, later)) if (!past.has(keyOf(commit.hash))) mark(commit, this.#later);
    return commits.slice(later);
  }

  #markPast(commits: readonly Commit[]): void {
    const first = commits.findIndex(this.#seemsPast);
    for (const commit of first < 0 ? [] : commits.slice(first))
      if (!this.#later.has(keyOf(commit.hash))) mark(commit, this.checkout.past);
  }

  /** How many at the top of a list are later. */
  #countLater(command: GitCommand, commits: readonly Commit[]): number {
    const { excluded, revisions, isFiltered, limit } = command;
    const { heads, branch, version } = this.checkout;
    const isStart = (word: string): boolean =>
      word === "HEAD" ||
      word === branch ||
      heads.has(keyOf(word)) ||
      (version !== undefined && versionOfTag(word) === version);
    if (excluded.some(isStart)) return commits.length;
    const head = commits.findIndex(this.#isHead);
    if (head >= 0) return head;
    if (!isFiltered && revisions.some((word) => this.placeOf(word) === "later")) return 1;
    if (!isWhole(command) || heads.size === 0) return 0;
    // The list has not reached the starting commit, unless its middle was cut out.
    return limit !== undefined && !commits.some(this.#seemsPast) ? commits.length : 1;
  }
}

function mark({ hash, refs }: Commit, side: Set<string>): void {
  for (const key of [hash, ...refs]) side.add(keyOf(key));
}
