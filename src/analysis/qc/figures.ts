// Measured values and their bounds as text, alike in findings and in reports.
import { grouped } from "../../base/words.js";
import type { Metrics } from "./check.js";

const FINEST_DECIMALS = 8;

/** With as few decimals as keep it apart from `others`, so that 30.04% never reads as the 30% it exceeds. */
export function figure(value: number | string, unit: Metrics["unit"], others: readonly unknown[] = []): string {
  if (typeof value === "string") return value;
  const scale = unit === "ratio" ? 100 : 1;
  const round = (number: number, decimals: number): number => Number((number * scale).toFixed(decimals));
  const differing = others.filter((other): other is number => typeof other === "number" && other !== value);
  const blurs = (decimals: number): boolean =>
    differing.some((other) => {
      const gap = round(value, decimals) - round(other, FINEST_DECIMALS);
      return Math.sign(gap) !== Math.sign(value - other);
    });
  let decimals = others.length > 0 ? 1 : FINEST_DECIMALS;
  while (decimals < FINEST_DECIMALS && blurs(decimals)) decimals++;
  const [whole, fraction] = round(value, decimals).toFixed(decimals).split(".");
  return `${grouped(Number(whole))}${`.${fraction}`.replace(/\.?0{0,20}$/, "")}${unit === "ratio" ? "%" : ""}`;
}

/** Never rounds to 0% or 100%. */
export function percentage(ratio: number): string {
  return figure(ratio, "ratio", [0, 1]);
}

/** A measured ratio and its bound, so that neither reads as the other unless they are equal. */
export function percentages(measured: number, bound: number): [measured: string, bound: string] {
  return [figure(measured, "ratio", [bound, 0, 1]), figure(bound, "ratio")];
}
