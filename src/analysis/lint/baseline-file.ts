// A baseline on disk, in TraceLint's format.

import { dirname, relative, sep } from "node:path";
import { compareText, unlessEmpty } from "../../base/collections.js";
import { toJson } from "../../base/json.js";
import type { FindingKey } from "./finding-key.js";
import type { Tier } from "./rule.js";

export interface Accepted extends FindingKey {
  readonly tier: Tier;
  count: number;
}

export interface BlindSpot {
  readonly rule: string;
  readonly tool: string;
}

/** What one input showed. */
export interface BaselineEntry {
  readonly findings: readonly Accepted[];
  readonly unchecked: readonly BlindSpot[];
  /** The rules that could judge something. */
  readonly checked: readonly string[];
}

/** By `entryName`. */
export type Baseline = Map<string, BaselineEntry>;

export function entryName(baselinePath: string, input: string): string {
  return relative(dirname(baselinePath), input).replaceAll(sep, "/");
}

function stored({ findings, ...coverage }: BaselineEntry): object {
  return {
    findings: findings.map(({ rule, kind, tier, count, tools, fields, signal }) => ({
      ...{ rule, kind, tier, count },
      ...{ tools: unlessEmpty(tools), fields: unlessEmpty(fields), signal },
    })),
    ...coverage,
  };
}

export function baselineJson(baseline: Baseline): string {
  const entries = [...baseline].sort(([a], [b]) => compareText(a, b)).map(([name, entry]) => [name, stored(entry)]);
  return `${toJson({ version: 1, files: Object.fromEntries(entries) }, 2)}\n`;
}
