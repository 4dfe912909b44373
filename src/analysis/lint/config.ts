// A project's settings for the linter.
import { dirname, isAbsolute, join } from "node:path";
import * as z from "zod";
import { UsageError } from "../../base/errors.js";
import { OR_PLUGIN } from "../../base/one-of.js";
import { among, anyText, flag, listOf, mustBe, objectOf, validated, versionOne } from "../../base/shapes.js";
import { readUserFile } from "../../input/user-files.js";
import { type Added, selectRules } from "./choices.js";
import { settingsIn } from "./config-file.js";
import { formatsWith } from "./formats.js";
import { globPattern, type Ignore } from "./ignores.js";
import { type PolicyTable, policyTable } from "./policy/shape.js";
import { TIERS } from "./report.js";
import type { Tier } from "./rule.js";

export interface Config {
  readonly format?: string;
  readonly tools?: string;
  readonly rules?: readonly string[];
  readonly fail_on?: Tier;
  readonly baseline?: string;
  readonly ratchet?: boolean;
  readonly ignore?: readonly Ignore[];
  readonly policy?: PolicyTable;
}

/** Without `added`, any name may be a plugin's. */
function configIn(folder: string, added: Added | undefined): z.ZodType<Config> {
  const known = (names: readonly string[]): z.ZodType<string> => (added ? among(names, OR_PLUGIN) : anyText);
  const rule = known(selectRules(undefined, added).map(({ id }) => id));
  const path = anyText.transform((given) => (isAbsolute(given) ? given : join(folder, given)));
  const ignore = objectOf({
    rule,
    reason: z
      .string(mustBe({ en: "a text that says why the findings are accepted", zh: "说明为何接受这些问题的文本" }))
      .trim()
      .min(1),
    tool: anyText.optional(),
    field: anyText.optional(),
    path: anyText.transform(globPattern).optional(),
  });
  return objectOf({
    schema_version: versionOne,
    format: known(formatsWith(added)),
    tools: path,
    rules: listOf(rule),
    fail_on: among(TIERS),
    baseline: path,
    ratchet: flag,
    ignore: z.array(ignore, mustBe({ en: "a list of tables. Write [[ignore]]", zh: "表的列表，请写成 [[ignore]]" })),
    policy: policyTable(path),
  }).partial();
}

export function readConfig(path: string, added: Added | undefined): Config {
  return readUserFile(path, (text) => {
    const table = settingsIn(path, text);
    if (table === undefined)
      throw new UsageError({ en: "it has no [tool.tracelint] table.", zh: "其中没有 [tool.tracelint] 表。" });
    return validated(configIn(dirname(path), added), table, { name: { en: "the configuration", zh: "配置" } });
  });
}
