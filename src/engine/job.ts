import type { InputFile } from "../input/file.js";
import type { Reading } from "../inspect/reading.js";
import type { Plugins } from "../plugins/added.js";

/** `file` is the input that the session was read from, and `place` its number there. A refused input has neither. */
type Work<Output> = (reading: Reading, file?: InputFile, place?: number) => Output;

/**
 * What is done with each session, in whichever thread read it. Settings and outputs cross threads, so both are plain
 * data, and an output is small: a model stays where it was built.
 */
export interface Job<Settings, Output> {
  /** Its key in the table of src/worker.ts. */
  readonly name: string;
  /** Whether its output carries provenance. */
  readonly fingerprint?: boolean;
  /** Whether it looks at the inspection alone, and never at the model. */
  readonly onlyInspected?: boolean;
  /**
   * Whether the batch is a delivery, in which copies and empty sessions are not skipped. Each output is then an object,
   * and gets the fields of `Delivered`.
   */
  isDelivery?(settings: Settings): boolean;
  /** For an output that names the copies of its run. It is called in the main thread, for each output. */
  withCopies?(output: Output, copiesOf: (input: string) => readonly string[] | undefined): Output;
  prepare(settings: Settings, plugins: Plugins): Work<Output> | Promise<Work<Output>>;
}
