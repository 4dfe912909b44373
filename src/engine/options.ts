import type { ContainerOptions } from "../input/expansion.js";
import { type Found, findInputs } from "../input/paths.js";
import type { Scratch } from "../input/scratch.js";
import type { Skip } from "../inspect/plan.js";

export interface Progress {
  readonly phase: "recognising" | "reading";
  readonly done: number;
  readonly total: number;
}

export interface InputOptions extends ContainerOptions {
  /** Reads every file as this source, instead of detecting it. Of several, the one that fits best is taken. */
  readonly source?: string | readonly string[];
  /** The paths of modules that add sources, rules and checks. They run as code, in every thread. */
  readonly plugins?: readonly string[];
  /** Told of each file or session that is left out. */
  readonly onSkip?: (skip: Skip) => void;
  readonly onProgress?: (progress: Progress) => void;
}

/** One file, folder or zip, or several. `-` is standard input. */
export type Paths = string | readonly string[];

export function findBatch(paths: Paths, scratch: Scratch, options: InputOptions): Promise<Found[]> {
  // Only plain values, since they are sent to the workers.
  const { maxExpandedBytes, zipEncoding, within, copied } = options;
  return findInputs([paths].flat(), scratch, { maxExpandedBytes, zipEncoding, within, copied });
}
