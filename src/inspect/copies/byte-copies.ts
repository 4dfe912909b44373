// Finds the files that have the bytes of another, so that they need not be read.
import { groupBy } from "../../base/collections.js";
import { errorCode } from "../../base/errors.js";
import { fingerprintOf, sizeOf } from "../../input/bytes.js";
import type { InputFile } from "../../input/file.js";
import { reasonOf, type Skip } from "../../input/skips.js";
import type { Member } from "../members.js";
import { originalFirst } from "./compare.js";

/** What `describe` says of a file, its side files and its subagents, whatever their names and order. */
function outlineOf({ file, sideFiles, children }: Member, describe: (file: InputFile) => string | number): string {
  const below = children.map((child) => outlineOf(child, describe));
  return `${describe(file)}(${sideFiles.map(describe).sort()})(${below.sort()})`;
}

/** A file that cannot be read equals no other, and its reader says why. */
function contentOf(file: InputFile, size?: number): string {
  try {
    return fingerprintOf(file, size);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return file.key;
  }
}

function groupsOf(members: readonly Member[], keyOf: (member: Member) => string | undefined): Member[][] {
  return [...groupBy(members, keyOf)].flatMap(([key, group]) => (key !== undefined && group.length > 1 ? [group] : []));
}

/** Of files that hold the same session, the one to keep comes first. */
export function largestFirst({ file: a }: Member, { file: b }: Member): number {
  return sizeOf(b) - sizeOf(a) || originalFirst(a.display, b.display);
}

/** Each copy, with its original. Only files of one size are hashed. */
function* equalFiles(members: readonly Member[]): Generator<[Member, Member], void> {
  for (const sameSize of groupsOf(members, (member) => outlineOf(member, sizeOf))) {
    for (const group of groupsOf(sameSize, (member) => outlineOf(member, contentOf))) {
      const [original, ...copies] = group.sort(largestFirst);
      for (const copy of copies) yield [copy, original as Member];
    }
  }
}

/** A subagent is read into its parent's run, so its checkpoint must be found before that. */
function* checkpoints(subagents: readonly Member[]): Generator<[Member, Member], void> {
  for (const group of groupsOf(subagents, ({ kinship }) => kinship.id)) {
    const [largest, ...others] = group.sort(largestFirst) as [Member, ...Member[]];
    for (const other of others) {
      if (other.children.length === 0 && contentOf(other.file) === contentOf(largest.file, sizeOf(other.file)))
        yield [other, largest];
    }
  }
}

function without(members: readonly Member[], pairs: Iterable<[Member, Member]>, skips: Skip[]): Member[] {
  const originals = new Map(pairs);
  for (const [{ file }, { file: original }] of originals)
    skips.push({ input: file.display, reason: reasonOf("copy", original.display), copyOf: original.display });
  return members.filter((member) => !originals.has(member));
}

/** The members without the copies among them and among their subagents. Those go to `skips`. */
export function withoutByteCopies(members: readonly Member[], skips: Skip[]): Member[] {
  for (const member of members) {
    const children = member.children.length > 0 ? withoutByteCopies(member.children, skips) : member.children;
    member.children = children.length > 1 ? without(children, checkpoints(children), skips) : children;
  }
  return without(members, members.length > 1 ? equalFiles(members) : [], skips);
}
