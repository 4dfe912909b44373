// How many threads a batch is read on.
import { availableParallelism } from "node:os";
import { sum } from "../base/collections.js";
import { MIB } from "../base/limits.js";
import { sizeOf } from "../input/bytes.js";
import type { Found } from "../input/paths.js";
import { SMALL_UNIT_BYTES } from "./pool.js";

/** Below this, starting workers takes longer than they save. */
const MIN_BYTES_PER_WORKER = 8 * MIB;

export interface Workload {
  readonly bytes: number;
  /** Nearly all of the bytes are in files that the main thread could read. */
  readonly hasSmallFiles: boolean;
  /** Those that read. Where they are more than `workers`, the main thread is one, which saves the start of a thread. */
  readonly threads: number;
  readonly workers: number;
  readonly hasFreeCore: boolean;
}

export function workloadOf(
  found: readonly Found[],
  jobs: number | undefined,
  cores = availableParallelism(),
): Workload {
  const sizes = found.flatMap((entry) => (entry.kind === "file" ? sizeOf(entry.file) : []));
  const bytes = sum(sizes);
  const hasSmallFiles = sum(sizes.filter((size) => size <= SMALL_UNIT_BYTES)) >= 0.9 * bytes;
  const wanted = jobs ?? Math.min(cores, Math.floor(bytes / MIN_BYTES_PER_WORKER));
  const threads = Math.min(wanted, sizes.length);
  const mainReads = jobs === undefined && threads > 1 && hasSmallFiles;
  const workers = mainReads ? threads - 1 : threads;
  const reading = Math.max(threads, 1);
  return { bytes, hasSmallFiles, threads: reading, workers, hasFreeCore: reading < cores };
}
