import type { Reading } from "../inspect/reading.js";

/**
 * What is done with each session, in whichever thread read it. Settings and outputs cross threads, so both are plain
 * data, and an output is small: a model stays where it was built.
 */
export interface Job<Settings, Output> {
  /** Whether its output carries provenance. */
  readonly fingerprint?: boolean;
  prepare(settings: Settings): ((reading: Reading) => Output) | Promise<(reading: Reading) => Output>;
}
