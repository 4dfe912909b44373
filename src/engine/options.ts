import { unlessEmpty } from "../base/collections.js";
import type { WarningOptions } from "../base/errors.js";
import type { ContainerOptions } from "../input/expansion.js";
import { type Found, findInputs } from "../input/paths.js";
import type { Scratch } from "../input/scratch.js";
import type { Skip } from "../input/skips.js";
import type { OutputFiles } from "../output/guard.js";

export interface Progress {
  readonly phase: "recognising" | "reading";
  readonly done: number;
  readonly total: number;
}

export interface InputOptions extends ContainerOptions, WarningOptions {
  /** Reads every file as this source, instead of detecting it. Of several, the one that fits best is taken. */
  readonly source?: string | readonly string[];
  /** Sources for single files, by the `input` of their results. They overrule `source`. @internal */
  readonly fileSources?: ReadonlyMap<string, string>;
  /** The only sessions to read: by id, by their `input`, or as `INPUT#N`. One that has no id also goes by its place in its file, from 1. */
  readonly sessions?: readonly string[];
  /** The path of a CSV, JSON or JSON Lines file with the runs' outcomes. It overrides those of logs and harnesses. */
  readonly outcomes?: string;
  /** The paths of modules that add sources, rules and checks. They run as code, in every thread. */
  readonly plugins?: readonly string[];
  /** Told of each file or session that is left out. */
  readonly onSkip?: (skip: Skip) => void;
  readonly onProgress?: (progress: Progress) => void;
  /** What the run will write, and so does not read. @internal */
  readonly outputs?: OutputFiles;
}

/** For a report that names what was left out. The caller's own listener is still told. */
export function recordSkips(options: Pick<InputOptions, "onSkip">): { skipped: Skip[]; onSkip(skip: Skip): void } {
  const skipped: Skip[] = [];
  return {
    skipped,
    onSkip(skip) {
      skipped.push(skip);
      options.onSkip?.(skip);
    },
  };
}

/** One file, folder, archive or pattern, or several. `-` is standard input. */
export type Paths = string | readonly string[];

export function findBatch(paths: Paths, scratch: Scratch, options: InputOptions): Promise<Found[]> {
  // Only plain values, since they are sent to the workers.
  const { maxExpandedBytes, zipEncoding, language, within, copied } = options;
  const exclude = unlessEmpty(options.exclude ?? []);
  return findInputs(
    [paths].flat(),
    scratch,
    { maxExpandedBytes, zipEncoding, language, exclude, within, copied },
    options,
  );
}
