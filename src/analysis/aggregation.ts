// The contract for work across runs: facts from each run, a value that merges them, and a report.
import type { Skip } from "../input/skips.js";
import type { Reading } from "../inspect/reading.js";

export interface Accumulator<Facts, Report> {
  /** Called in the order of the batch, whichever thread or shard read each run. */
  add(facts: Facts): void;
  /** Where order does not matter: all that was added, as one value that can be added elsewhere. */
  merged?(): Facts;
  /** `skips` are what the batch left out, for a report that judges that too. */
  report(skips?: readonly Skip[]): Report;
}

/** `Added` is what the accumulator takes, where its caller adds something to the facts. */
export interface Aggregation<Settings, Facts, Report, Added = Facts> {
  /** Runs in the thread that read the run. Facts go between threads and into partial files, so they are plain data. */
  factsOf(reading: Reading, settings: Settings): Facts;
  start(settings: Settings): Accumulator<Added, Report>;
}

/** `onFacts` sees each run's facts as they come. `skips` need only be whole once the stream has ended. */
export async function aggregate<Facts, Report>(
  accumulator: Accumulator<Facts, Report>,
  stream: AsyncIterable<Facts>,
  skips?: readonly Skip[],
  onFacts?: (facts: Facts) => unknown,
): Promise<Report> {
  for await (const facts of stream) {
    accumulator.add(facts);
    await onFacts?.(facts);
  }
  return accumulator.report(skips);
}
