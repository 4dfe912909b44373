import { QUALITY_GATE } from "../src/analysis/qc/aggregation.js";
import { parseable } from "../src/analysis/qc/checks/parseable.js";
import { answer, ask, recordsIn } from "./qc-support.js";
import { readFiles } from "./support.js";

export const STANDARD = { schemaVersion: 1, preset: "standard", checks: {} } as const;

/** One file for each instruction. All have the same session id. */
export const runsOf = (format: string, instructions: string[]) =>
  Object.fromEntries(
    instructions.map((text, index) => [`${index}/run.jsonl`, recordsIn(format, [ask(text), answer(`Done ${index}.`)])]),
  );

/** The facts pass through JSON, as they do in a partial file. */
export function summaryOfReadings(readings, config = STANDARD) {
  const gate = { config, checks: [parseable] };
  const tally = QUALITY_GATE.start(gate);
  for (const reading of readings) tally.add(JSON.parse(JSON.stringify(QUALITY_GATE.factsOf(reading, gate))));
  return tally.report();
}

export const summaryOf = async (files, config = STANDARD) => summaryOfReadings(await readFiles(files), config);
