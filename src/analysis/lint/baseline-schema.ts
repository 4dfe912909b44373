import { existsSync } from "node:fs";
import * as z from "zod";
import { causeOf, UsageError } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { among, anyText, count, listOf, mapOf, mustBe, validated, versionOne } from "../../base/shapes.js";
import { readUserFile } from "../../input/user-files.js";
import type { Baseline } from "./baseline-file.js";
import { TIERS } from "./report.js";

// TraceLint writes these files too, so a key that we do not know is allowed.
const open = <Fields extends z.ZodRawShape>(fields: Fields): z.ZodObject<Fields> =>
  z.object(fields, mustBe("an object"));
const names = listOf(anyText).default([]);
const signal = anyText.nullish().transform((given) => given ?? undefined);

const INPUT = open({
  findings: listOf(
    open({ rule: anyText, kind: anyText, tier: among(TIERS), count, tools: names, fields: names, signal }),
  ).default([]),
  unchecked: listOf(open({ rule: anyText, tool: anyText })).default([]),
  checked: names,
});
const BASELINE = open({ version: versionOne, files: mapOf(INPUT) });

export function readBaseline(path: string, mayBeMissing: boolean): Baseline {
  if (!existsSync(path)) {
    if (mayBeMissing) return new Map();
    throw new UsageError(`There is no baseline at ${path}. Record one with --update-baseline.`);
  }
  return readUserFile(path, (json) => {
    const document = parseJson(json);
    try {
      return new Map(Object.entries(validated(BASELINE, document, { name: "the baseline" }).files));
    } catch (error) {
      throw new UsageError(`${causeOf(error)} Restore it, or delete it and record it again with --update-baseline.`);
    }
  });
}
