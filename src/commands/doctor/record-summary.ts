import { mapValues, sum } from "../../base/collections.js";
import { FLAWS, MEASURES, type Measure, type RecordCheck } from "./record-quality.js";

export interface Share {
  readonly part: number;
  readonly whole: number;
  /** To one decimal. Null where there was nothing to measure. */
  readonly percent: number | null;
}

export interface RecordSummary {
  readonly sessions: number;
  readonly shares: Readonly<Record<Measure, Share>>;
  /** How many sessions have each. */
  readonly flaws: Readonly<Record<keyof typeof FLAWS, number>>;
}

export function summarise(checks: readonly RecordCheck[]): RecordSummary {
  return {
    sessions: checks.length,
    shares: mapValues(MEASURES, (measure) => {
      const [part, whole] = [
        sum(checks.map((check) => check[measure.part])),
        sum(checks.map((check) => check[measure.whole])),
      ];
      return { part, whole, percent: whole === 0 ? null : Math.round((1000 * part) / whole) / 10 };
    }),
    flaws: mapValues(FLAWS, ({ test }) => checks.filter(test).length),
  };
}
