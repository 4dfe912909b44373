// A baseline on disk, in TraceLint's format.

import { existsSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { compareText, unlessEmpty } from "../../base/collections.js";
import { UsageError } from "../../base/errors.js";
import { asCount, asObject, isObject, parseJson, toJson } from "../../base/json.js";
import { oneOf } from "../../base/one-of.js";
import { readUserFile } from "../../input/user-files.js";
import type { FindingKey } from "./finding-key.js";
import { checkVersion, FORMAT_VERSION } from "./format-version.js";
import { TIERS } from "./report.js";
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

function malformed(): never {
  throw new UsageError("it is no baseline. Restore it, or delete it and record it again with --update-baseline.");
}

const text = (value: unknown): string => (typeof value === "string" ? value : malformed());
const list = (value: unknown = []): unknown[] => (Array.isArray(value) ? value : malformed());

function acceptedOf(value: unknown): Accepted {
  const { rule, kind, tier, count, tools, fields, signal = null } = asObject(value);
  return {
    rule: text(rule),
    kind: text(kind),
    tier: oneOf("tier", text(tier), TIERS),
    count: asCount(count) ?? malformed(),
    tools: list(tools).map(text),
    fields: list(fields).map(text),
    signal: signal === null ? undefined : text(signal),
  };
}

function entryOf(value: unknown): BaselineEntry {
  const { findings, unchecked, checked } = isObject(value) ? value : malformed();
  return {
    findings: list(findings).map(acceptedOf),
    unchecked: list(unchecked)
      .map(asObject)
      .map(({ rule, tool }) => ({ rule: text(rule), tool: text(tool) })),
    checked: list(checked).map(text),
  };
}

export function readBaseline(path: string, mayBeMissing: boolean): Baseline {
  if (!existsSync(path)) {
    if (mayBeMissing) return new Map();
    throw new UsageError(`There is no baseline at ${path}. Record one with --update-baseline.`);
  }
  return readUserFile(path, (json) => {
    const { version, files } = asObject(parseJson(json));
    if (typeof version !== "number") malformed();
    checkVersion("version", version);
    if (!isObject(files)) malformed();
    return new Map(Object.entries(files).map(([name, entry]) => [name, entryOf(entry)]));
  });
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
  return `${toJson({ version: FORMAT_VERSION, files: Object.fromEntries(entries) }, 2)}\n`;
}
