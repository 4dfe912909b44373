// How the reports of a comparison write numbers.
import type { Interval } from "../../analysis/statistics/interval.js";
import type { Wording } from "../../base/languages.js";
import { grouped } from "../../base/words.js";

/** Writes a number that is not negative. */
export type Format = (value: number) => string;

/** A value too small for these decimals keeps its first digit, since a 0 would say that there is none. */
export const decimals =
  (count: number): Format =>
  (value) => {
    const isTiny = value > 1e-6 && value < 0.5 / 10 ** count;
    const [units, fraction] = (isTiny ? value.toPrecision(1) : value.toFixed(count)).split(".");
    return grouped(Number(units)) + (fraction === undefined ? "" : `.${fraction}`);
  };

export const points: Format = (share) => decimals(1)(share * 100);
export const percent: Format = (share) => `${points(share)}%`;

export function signed(value: number, format: Format): string {
  const text = format(Math.abs(value));
  if (text === format(0)) return text;
  return (value < 0 ? "-" : "+") + text;
}

const range = (low: string, high: string): Wording => ({ en: `${low} to ${high}`, zh: `${low} 至 ${high}` });

export const signedRange = ([low, high]: Interval, format: Format): Wording =>
  range(signed(low, format), signed(high, format));

export const percentRange = ([low, high]: Interval): Wording => range(percent(low), percent(high));

/** Just below the level it keeps more digits, so that it does not read as the level itself. */
export function pText(pValue: number): string {
  if (pValue < 0.001) return "p < 0.001";
  return `p = ${Number(pValue.toPrecision(pValue > 0.049 && pValue < 0.05 ? 4 : 2))}`;
}
