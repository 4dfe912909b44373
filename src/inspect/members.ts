// A recognised file, and its place among the files that are read with it.
import type { Wording } from "../base/languages.js";
import type { InputFile } from "../input/file.js";
import type { Reached } from "../input/paths.js";
import type { Candidate } from "../match/engine.js";
import type { Scored } from "../model/scored.js";
import type { Kinship } from "../sources/contract.js";

export interface Recognised {
  readonly file: InputFile;
  readonly chosen: Candidate;
  readonly kinship: Kinship;
  readonly sideFiles: readonly InputFile[];
  readonly caveat?: Wording;
  /** Through a PATH, or found `nearby` a file that a PATH gave by itself. */
  readonly reached: Reached | "nearby";
  /** What a benchmark's harness says of its trial. */
  readonly score?: Scored;
}

export interface Member extends Recognised {
  /** The members that hold its subagents. */
  children: Member[];
  readonly origin?: InputFile;
  /** The lesser logs of its benchmark trial, the best first. One of them is read instead if it goes further. */
  readonly otherLogs?: readonly Member[];
  /** In a delivery: the input that has all of its bytes. */
  readonly copyOf?: string;
}

/** The files whose sessions are reported, origins first. Subagent files are among their `children`. */
export type Unit = readonly Member[];

export function withDescendants(root: Member): Member[] {
  const members = [root];
  for (const { children } of members) for (const child of children) members.push(child);
  return members;
}

/** Its own file first. */
export function filesOf(root: Member): InputFile[] {
  return withDescendants(root).flatMap(({ file, sideFiles }) => [file, ...sideFiles]);
}

/** The member, and those that may be read in its place. */
export const logsOf = (root: Member): Member[] => [root, ...(root.otherLogs ?? [])];
