// A baseline on disk, in TraceLint's format.

import { existsSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import * as z from "zod";
import { compareText, unlessEmpty } from "../../base/collections.js";
import { UsageError, wordedCause } from "../../base/errors.js";
import { parseJson, toJson } from "../../base/json.js";
import { AN_OBJECT, among, anyText, count, listOf, mapOf, mustBe, validated, versionOne } from "../../base/shapes.js";
import { joined } from "../../base/words.js";
import { readUserFile } from "../../input/user-files.js";
import { TIERS } from "./report.js";

const RESTORE = {
  en: "Restore it, or delete it and record it again with --update-baseline.",
  zh: "请恢复该文件，或删除后用 --update-baseline 重新记录。",
};

// TraceLint writes these files too, so a key that we do not know is allowed.
const open = <Fields extends z.ZodRawShape>(fields: Fields): z.ZodObject<Fields> => z.object(fields, mustBe(AN_OBJECT));
const names = listOf(anyText).default([]);
const signal = anyText.nullish().transform((given) => given ?? undefined);

/** What one input showed. `checked` names the rules that could judge something. */
const INPUT = open({
  findings: listOf(
    open({ rule: anyText, kind: anyText, tier: among(TIERS), count, tools: names, fields: names, signal }),
  ).default([]),
  unchecked: listOf(open({ rule: anyText, tool: anyText })).default([]),
  checked: names,
});
const BASELINE = open({ version: versionOne, files: mapOf(INPUT) });

export type BaselineEntry = z.infer<typeof INPUT>;
export type Accepted = BaselineEntry["findings"][number];
export type BlindSpot = BaselineEntry["unchecked"][number];

/** By `entryName`. */
export type Baseline = Map<string, BaselineEntry>;

export function entryName(baselinePath: string, input: string): string {
  return relative(dirname(baselinePath), input).replaceAll(sep, "/");
}

export function readBaseline(path: string, mayBeMissing: boolean): Baseline {
  if (!existsSync(path)) {
    if (mayBeMissing) return new Map();
    throw new UsageError({
      en: `There is no baseline at ${path}. Record one with --update-baseline.`,
      zh: `${path} 处没有基线。请用 --update-baseline 记录一个。`,
    });
  }
  return readUserFile(path, (json) => {
    const document = parseJson(json);
    try {
      return new Map(Object.entries(validated(BASELINE, document, { name: { en: "the baseline", zh: "基线" } }).files));
    } catch (error) {
      throw new UsageError(joined([wordedCause(error), RESTORE]));
    }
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
  return `${toJson({ version: 1, files: Object.fromEntries(entries) }, 2)}\n`;
}
