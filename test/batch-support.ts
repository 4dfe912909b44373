import { batchFactsOf } from "../src/analysis/qc/batch/facts.js";
import { BatchTally } from "../src/analysis/qc/batch/tally.js";
import { parseable } from "../src/analysis/qc/checks/parseable.js";
import { judgeSession } from "../src/analysis/qc/judge.js";
import { answer, ask, recordsIn } from "./qc-support.js";
import { readFiles } from "./support.js";

export const STANDARD = { schemaVersion: 1, preset: "standard", checks: {} } as const;

/** One file for each instruction. All have the same session id. */
export const runsOf = (format: string, instructions: string[]) =>
  Object.fromEntries(
    instructions.map((text, index) => [`${index}/run.jsonl`, recordsIn(format, [ask(text), answer(`Done ${index}.`)])]),
  );

/** Each session's result and facts, as they come from a worker. */
export const judged = (readings, config = STANDARD) =>
  readings.map((reading) =>
    JSON.parse(JSON.stringify([judgeSession(reading, [parseable], config), batchFactsOf(reading, config)])),
  );

export function summaryOfReadings(readings, config = STANDARD) {
  const tally = new BatchTally();
  for (const [result, facts] of judged(readings, config)) tally.add(result, facts);
  return tally.summary(config);
}

export const summaryOf = async (files, config = STANDARD) => summaryOfReadings(await readFiles(files), config);
