// Finds the copies that their bytes alone show, so that they need not be read. These need no id or time.
import { isDeepStrictEqual } from "node:util";
import { getOrCreate, sum } from "../../base/collections.js";
import { sizeOf } from "../../input/bytes.js";
import type { InputFile } from "../../input/file.js";
import { type Content, contentsOf } from "../../input/prefixes.js";
import { recordsOf } from "../../input/records.js";
import { reasonOf, type Skip } from "../../input/skips.js";
import { filesOf, type Member, withDescendants } from "../members.js";
import { originalFirst } from "./compare.js";

interface Extent {
  readonly files: number;
  readonly size: number;
}

const hasOutcome = ({ member }: { member: Member }): number => Number(member.score?.outcome !== undefined);

/** Orders members by the number of their files, with side files and subagents, and then by their size. */
export class Extents {
  readonly #known = new Map<Member, Extent>();

  largestFirst(members: readonly Member[]): readonly Member[] {
    if (members.length < 2) return members;
    return members
      .map((member) => ({ member, ...this.#of(member), input: member.file.display, session: member.kinship.id }))
      .sort((a, b) => b.files - a.files || b.size - a.size || hasOutcome(b) - hasOutcome(a) || originalFirst(a, b))
      .map(({ member }) => member);
  }

  /** Each member is measured once, or a long chain would be measured again from each of its links. */
  #of(root: Member): Extent {
    const unknown = this.#known.has(root) ? [] : [root];
    for (const { children } of unknown) for (const child of children) if (!this.#known.has(child)) unknown.push(child);
    for (const member of unknown.reverse()) {
      const own = [member.file, ...member.sideFiles].map((file) => ({ files: 1, size: sizeOf(file) }));
      const all = [...own, ...member.children.map((child) => this.#known.get(child) as Extent)];
      this.#known.set(member, { files: sum(all.map(({ files }) => files)), size: sum(all.map(({ size }) => size)) });
    }
    return this.#known.get(root) as Extent;
  }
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

/** A member that is to be asked, with the first of its kept siblings for each id. */
interface Turn {
  readonly member: Member;
  readonly byId: Map<string | undefined, Member>;
}

class KeptFiles {
  readonly #contents: ReadonlyMap<InputFile, Content>;
  /** For each content, the main files whose runs have it, with the file of each run that does. */
  readonly #holders = new Map<Content, Map<Member, InputFile>>();

  constructor(
    roots: readonly Member[],
    readonly onCopy: (copy: Member, of: string, isRoot: boolean) => void,
  ) {
    this.#contents = contentsOf(roots.flatMap(filesOf));
  }

  /** Those of `roots` that are no copies, each without the descendants that are. The largest is asked first. */
  keep(roots: readonly Member[]): Member[] {
    const extents = new Extents();
    const copies = new Set<Member>();
    const turnsOf = (siblings: readonly Member[]): Turn[] => {
      const byId = new Map<string | undefined, Member>();
      return extents
        .largestFirst(siblings)
        .map((member) => ({ member, byId }))
        .reverse();
    };
    for (const root of extents.largestFirst(roots)) {
      const stack = turnsOf([root]);
      for (let turn = stack.pop(); turn; turn = stack.pop()) {
        const { member, byId } = turn;
        const { id } = member.kinship;
        if (!this.#add(member, root, byId.get(id))) copies.add(member);
        else {
          if (id !== undefined && !byId.has(id)) byId.set(id, member);
          for (const next of turnsOf(member.children)) stack.push(next);
        }
      }
    }
    const isKept = (member: Member): boolean => !copies.has(member);
    if (copies.size > 0)
      for (const member of roots.flatMap(withDescendants)) member.children = member.children.filter(isKept);
    return roots.filter(isKept);
  }

  /** Keeps the member, unless a run that is kept holds all of it. A subagent is only held by its own run. */
  #add(member: Member, root: Member, namesake?: Member): boolean {
    // A subagent is read into its parent's run, so a copy of it that was saved anew must be found here too.
    const original =
      this.#originalOf(member, root) ??
      (namesake && member.children.length === 0 && startsAlike(member.file, namesake.file) ? namesake.file : undefined);
    if (original) {
      this.onCopy(member, original.display, member === root);
      return false;
    }
    for (const file of [member.file, ...member.sideFiles]) this.#hold(file, root);
    return true;
  }

  #originalOf(member: Member, root: Member): InputFile | undefined {
    const holdersOf = (file: InputFile): Map<Member, InputFile> | undefined =>
      this.#holders.get(this.#contents.get(file) as Content);
    // Most files have no copy, and their descendants need not be walked.
    if (member !== root && !holdersOf(member.file)?.has(root)) return undefined;
    const holders = filesOf(member).map(holdersOf);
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

/**
 * The main files without their copies and checkpoints, and likewise the subagents of each. Those go to `skips`, but
 * the main files among them to `copies` if that is given.
 */
export function withoutCopiedFiles(roots: readonly Member[], skips: Skip[], copies?: Member[]): Member[] {
  return new KeptFiles(roots, (copy, copyOf, isRoot) => {
    if (copies && isRoot) copies.push({ ...copy, copyOf });
    else skips.push({ input: copy.file.display, reason: reasonOf("copy", copyOf), copyOf });
  }).keep(roots);
}
