// Finds the copies that their bytes alone show, so that they need not be read. These need no id or time.
import { isDeepStrictEqual } from "node:util";
import { getOrCreate, sum } from "../../base/collections.js";
import { sizeOf } from "../../input/bytes.js";
import type { InputFile } from "../../input/file.js";
import { type Content, contentsOf } from "../../input/prefixes.js";
import { recordsOf } from "../../input/records.js";
import { reasonOf, type Skip } from "../../input/skips.js";
import { filesOf, type Member } from "../members.js";
import { originalFirst } from "./compare.js";

/** By the number of its files, with side files and subagents, and then by their size. */
export function largestFirst(members: readonly Member[]): readonly Member[] {
  if (members.length < 2) return members;
  return members
    .map((member) => {
      const sizes = filesOf(member).map(sizeOf);
      return { member, files: sizes.length, size: sum(sizes), input: member.file.display, session: member.kinship.id };
    })
    .sort((a, b) => b.files - a.files || b.size - a.size || originalFirst(a, b))
    .map(({ member }) => member);
}

/** The members that pass, in their order. The largest is asked first. */
function keeping(members: readonly Member[], passes: (member: Member) => boolean): Member[] {
  const kept = new Set(largestFirst(members).filter(passes));
  return members.filter((member) => kept.has(member));
}

const valuesOf = (file: InputFile): unknown[] => Array.from(recordsOf(file), ({ value }) => value);

/** Whether the records of `file` are those that `other` starts with, however each is spaced. */
function startsAlike(file: InputFile, other: InputFile): boolean {
  try {
    const some = valuesOf(file);
    return !some.includes(undefined) && isDeepStrictEqual(some, valuesOf(other).slice(0, some.length));
  } catch {
    // Its reader will say what is wrong with it.
    return false;
  }
}

class KeptFiles {
  readonly #contents: ReadonlyMap<InputFile, Content>;
  /** For each content, the main files whose runs have it, with the file of each run that does. */
  readonly #holders = new Map<Content, Map<Member, InputFile>>();

  constructor(
    roots: readonly Member[],
    readonly skips: Skip[],
  ) {
    this.#contents = contentsOf(roots.flatMap(filesOf));
  }

  /** Keeps the member, unless a run that is kept holds all of it. A subagent is only held by its own run. */
  add(member: Member, root: Member, namesake?: Member): boolean {
    // A subagent is read into its parent's run, so a copy of it that was saved anew must be found here too.
    const original =
      this.#originalOf(member, root) ??
      (namesake && member.children.length === 0 && startsAlike(member.file, namesake.file) ? namesake.file : undefined);
    if (original) {
      const copyOf = original.display;
      this.skips.push({ input: member.file.display, reason: reasonOf("copy", copyOf), copyOf });
      return false;
    }
    for (const file of [member.file, ...member.sideFiles]) this.#hold(file, root);
    const byId = new Map<string | undefined, Member>();
    member.children = keeping(member.children, (child) => {
      const { id } = child.kinship;
      const isKept = this.add(child, root, byId.get(id));
      if (isKept && id !== undefined && !byId.has(id)) byId.set(id, child);
      return isKept;
    });
    return true;
  }

  #originalOf(member: Member, root: Member): InputFile | undefined {
    const holders = filesOf(member).map((file) => this.#holders.get(this.#contents.get(file) as Content));
    const fewest = holders.reduce((a, b) => ((a?.size ?? 0) <= (b?.size ?? 0) ? a : b));
    for (const holder of member === root ? (fewest?.keys() ?? []) : [root])
      if (holders.every((each) => each?.has(holder)) && !(member === root && this.#isForkOf(holder, member)))
        return holders[0]?.get(holder);
    return undefined;
  }

  /** A fork may start with the very bytes of its origin, and is another session all the same. */
  #isForkOf(longer: Member, { file, kinship }: Member): boolean {
    const [own, other] = [this.#contents.get(file), this.#contents.get(longer.file)];
    if (kinship.id === undefined || kinship.id === longer.kinship.id) return false;
    for (let start = other?.start; start; start = start.start) if (start === own) return true;
    return false;
  }

  #hold(file: InputFile, root: Member): void {
    for (let content = this.#contents.get(file); content; content = content.start) {
      const holders = getOrCreate(this.#holders, content, () => new Map());
      if (!holders.has(root)) holders.set(root, file);
    }
  }
}

/** The main files without their copies and checkpoints, and likewise the subagents of each. Those go to `skips`. */
export function withoutCopiedFiles(roots: readonly Member[], skips: Skip[]): Member[] {
  const files = new KeptFiles(roots, skips);
  return keeping(roots, (root) => files.add(root, root));
}
