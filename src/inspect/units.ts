// Groups recognised files into units: an origin with its forks and subagents, which must be read together.

import { compareText, groupBy } from "../base/collections.js";
import { Partition } from "../base/partition.js";
import type { InputFile } from "../input/file.js";
import type { Reached } from "../input/paths.js";
import type { Candidate } from "../match/engine.js";
import type { Kinship } from "../sources/contract.js";

export interface Recognised {
  readonly file: InputFile;
  readonly chosen: Candidate;
  readonly kinship: Kinship;
  readonly sideFiles: readonly InputFile[];
  readonly caveat?: string;
  /** Through a PATH, or found `nearby` a file that a PATH gave by itself. */
  readonly reached: Reached | "nearby";
}

export interface Member extends Recognised {
  /** The members that hold its subagents. */
  readonly children: Member[];
  readonly origin?: InputFile;
}

/** The files whose sessions are reported, origins first. Subagent files are among their `children`. */
export type Unit = readonly Member[];

function sharedPrefix(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Finds the file that an id names. Where a session was delivered twice, that is the copy that lies nearest. */
function memberFinder(members: readonly Member[]): (from: Member, id: string | undefined) => Member | undefined {
  const byId = groupBy(members, ({ chosen, kinship }) => kinship.id && `${chosen.source} ${kinship.id}`);
  return (from, id) => {
    const named = id === undefined ? [] : (byId.get(`${from.chosen.source} ${id}`) ?? []);
    const nearness = ({ file }: Member): number => sharedPrefix(file.display, from.file.display);
    return named.filter((member) => member !== from).sort((a, b) => nearness(b) - nearness(a))[0];
  };
}

/** Earliest first, but a fork never before the origin that it names. */
function originsFirst(roots: Member[], origins: ReadonlyMap<Member, Member>): Member[] {
  const pending = new Set(roots);
  const opened = ({ kinship }: Member): string => kinship.openedAt ?? "~";
  return roots
    .toSorted((a, b) => compareText(opened(a), opened(b)))
    .flatMap((root) => {
      const chain: Member[] = [];
      for (let next: Member | undefined = root; next && pending.delete(next); next = origins.get(next))
        chain.push(next);
      return chain.reverse();
    });
}

export function groupUnits(files: readonly Recognised[]): Unit[] {
  const members = files.map((file): Member => ({ ...file, children: [] }));
  const find = memberFinder(members);
  const families = new Partition<Member | string>();
  const roots = members.filter((member) => {
    const parent = find(member, member.kinship.parent);
    // A link that would close a loop is left out, so the file is read by itself.
    if (!parent || !families.join(member, parent)) return member.reached !== "nearby";
    parent.children.push(member);
    return false;
  });
  const origins = new Map<Member, Member>();
  for (const root of roots) {
    const origin = find(root, root.kinship.origin);
    if (origin && origin.reached !== "nearby") {
      origins.set(root, origin);
      families.join(root, origin);
    }
    if (root.kinship.lineage !== undefined) families.join(root, `${root.chosen.source} ${root.kinship.lineage}`);
  }
  return [...groupBy(roots, (root) => families.rootOf(root)).values()].map((family) =>
    originsFirst(family, origins).map((root) => ({ ...root, origin: origins.get(root)?.file })),
  );
}
