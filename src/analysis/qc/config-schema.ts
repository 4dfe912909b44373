// What a configuration may hold. Its validation and its JSON Schema derive from the checks' options.
import * as z from "zod";
import { mapValues } from "../../base/collections.js";
import { OR_PLUGIN } from "../../base/one-of.js";
import { among, count, flag, listOf, mustBe, objectOf, rule, text, validated, versionOne } from "../../base/shapes.js";
import { CATALOGUE } from "./catalogue.js";
import { type CheckInfo, SEVERITIES } from "./check.js";
import { DEFAULT_PRESET, fillConfig, type GivenConfig, type QcConfig } from "./config.js";
import { type Option, type OptionValue, PRESETS, type Preset } from "./options.js";

const ratio = z
  .number(mustBe({ en: "a number from 0 to 1, such as 0.3 for 30%", zh: "0 到 1 之间的数，如 0.3 表示 30%" }))
  .min(0)
  .max(1);

export function valuesOf({ kind, values = [] }: Option): z.ZodType<OptionValue> {
  return { count, ratio, flag, choice: among(values), choices: listOf(among(values)), tags: listOf(text) }[kind];
}

function optionSchema(option: Option): z.ZodType {
  const faultOf = rule((value: OptionValue) => {
    const fault = option.fault?.(value);
    return fault !== undefined && [{ en: `is wrong: ${fault.en}.`, zh: `有误：${fault.zh}。` }];
  });
  return valuesOf(option)
    .check(faultOf)
    .meta({ description: option.label.en, default: option.presets[DEFAULT_PRESET] });
}

function checkSchema({ title, about, offByDefault, severity, options }: CheckInfo): z.ZodType<object> {
  return objectOf({
    enabled: flag.meta({ description: "Run this check", default: !offByDefault }),
    severity: among(SEVERITIES).meta({ description: "Severity", default: severity }),
    ...mapValues(options, optionSchema),
  })
    .partial()
    .meta({ title: title.en, description: about.en });
}

function schemaFor(catalogue: readonly CheckInfo[]): z.ZodType<GivenConfig> {
  const checks = Object.fromEntries(catalogue.map((check) => [check.id, checkSchema(check)]));
  return objectOf({
    $schema: text.describe("Where an editor finds this schema."),
    schemaVersion: versionOne.describe("The version of this format."),
    preset: among(PRESETS).describe(
      `Gives every value that is not set here. The defaults shown are those of ${DEFAULT_PRESET}.`,
    ),
    format: text.describe("The source to read every file as. `trajkit sources` lists the ids."),
    checks: objectOf(checks, { en: "check", zh: "检查项" }, OR_PLUGIN).partial(),
  })
    .partial()
    .meta({ title: "The configuration of trajkit qc" });
}

export const configSchema = (catalogue = CATALOGUE): object =>
  z.toJSONSchema(schemaFor(catalogue), { target: "draft-7" });

/** Validates a configuration and fills it in. A fault throws a UsageError. */
export function resolveConfig(given: unknown = {}, preset?: Preset, catalogue = CATALOGUE): QcConfig {
  return fillConfig(
    validated(schemaFor(catalogue), given, { name: { en: "the configuration", zh: "配置" } }),
    preset,
    catalogue,
  );
}
