// Groups recognised files into units: an origin with its forks and subagents, which must be read together.

import { compareText, getOrCreate, groupBy } from "../base/collections.js";
import { Partition } from "../base/partition.js";
import type { Skip } from "../input/skips.js";
import { Extents, withoutCopiedFiles } from "./copies/files.js";
import { type Member, type Recognised, type Unit, withDescendants } from "./members.js";

/** By each start of their paths, the first two that have it, of which one may be the member that asks. */
function byPrefix(members: readonly Member[]): Map<string, Member[]> {
  const found = new Map<string, Member[]>();
  for (const member of members)
    for (let length = member.file.display.length; length >= 0; length--) {
      const first = getOrCreate(found, member.file.display.slice(0, length), () => []);
      if (first.length === 2) break;
      first.push(member);
    }
  return found;
}

/** Finds the file that an id names. Where a session was delivered twice, that is the nearest copy, and then the largest. */
function memberFinder(members: readonly Member[]): (from: Member, id: string | undefined) => Member | undefined {
  const byId = new Map<string, Member[]>();
  for (const member of members) {
    for (const id of [member.kinship.id, ...(member.kinship.otherIds ?? [])])
      if (id) getOrCreate(byId, `${member.chosen.source} ${id}`, () => []).push(member);
  }
  const extents = new Extents();
  for (const [id, namesakes] of byId) byId.set(id, [...extents.largestFirst([...new Set(namesakes)])]);
  const indexes = new Map<readonly Member[], Map<string, Member[]>>();
  return (from, id) => {
    const named = id === undefined ? [] : (byId.get(`${from.chosen.source} ${id}`) ?? []);
    const isOther = (member: Member): boolean => member !== from;
    if (named.length < 2) return named.find(isOther);
    const index = getOrCreate(indexes, named, () => byPrefix(named));
    let nearest: Member | undefined;
    for (let length = from.file.display.length; !nearest; length--)
      nearest = index.get(from.file.display.slice(0, length))?.find(isOther);
    return nearest;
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

/** A file that has the bytes of another goes to `skips`, or in a delivery is a unit by itself. */
export function groupUnits(files: readonly Recognised[], skips: Skip[], isDelivery = false): Unit[] {
  const members = files.map((file): Member => ({ ...file, children: [] }));
  const find = memberFinder(members);
  const families = new Partition<Member | string>();
  const parentless = members.filter((member) => {
    const parent = find(member, member.kinship.parent) ?? find(member, member.kinship.likelyParent);
    // A link that would close a loop is left out, so the file is read by itself.
    if (!parent || !families.join(member, parent)) return member.reached !== "nearby";
    parent.children.push(member);
    return false;
  });
  const copies: Member[] = [];
  const roots = withoutCopiedFiles(parentless, skips, isDelivery ? copies : undefined);
  const findOrigin = memberFinder(roots.flatMap(withDescendants));
  const origins = new Map<Member, Member>();
  for (const root of roots) {
    const origin = findOrigin(root, root.kinship.origin);
    if (origin && origin.reached !== "nearby") {
      origins.set(root, origin);
      families.join(root, origin);
    }
    if (root.kinship.lineage !== undefined) families.join(root, `${root.chosen.source} ${root.kinship.lineage}`);
  }
  const units = [...groupBy(roots, (root) => families.rootOf(root)).values()].map((family) =>
    originsFirst(family, origins).map((root) => ({ ...root, origin: origins.get(root)?.file })),
  );
  return [...units, ...copies.map((copy) => [copy])];
}
