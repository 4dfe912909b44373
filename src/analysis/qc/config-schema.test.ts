import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { ROOT } from "../../../test/support.js";
import { CATALOGUE } from "./catalogue.js";
import { configSchema, resolveConfig } from "./config-schema.js";
import { PRESETS } from "./options.js";

const fitsSchema = new Ajv({ strict: true }).compile(configSchema());
const on = (id, settings) => ({ checks: { [id]: settings } });

function faultOf(given) {
  try {
    resolveConfig(given);
  } catch (error) {
    expect(error.name).toBe("UsageError");
    return error.message;
  }
}

test("the catalogue has 28 checks, group by group", () => {
  expect(new Set(CATALOGUE.map(({ id }) => id)).size).toBe(28);
  const groups = CATALOGUE.map(({ group }) => group).filter((group, index, all) => group !== all[index - 1]);
  expect(groups).toEqual(["structure", "model", "thinking", "interaction", "tools", "content", "batch"]);
});

test("a check's value overrules the preset asked for, which overrules the file's", () => {
  const rate = (...args) => resolveConfig(...args).checks["tool-error-rate"].maxRate;
  expect(rate(undefined)).toBe(0.3);
  expect(rate({ preset: "loose" })).toBe(0.5);
  expect(rate({ preset: "loose" }, "strict")).toBe(0.15);
  expect(rate(on("tool-error-rate", { maxRate: 0 }), "strict")).toBe(0);
});

test.each(PRESETS)("%s, filled in, fits the schema and resolves to itself", (preset) => {
  const config = resolveConfig({ format: "hermes" }, preset);
  expect(fitsSchema(config)).toBe(true);
  expect(resolveConfig(config)).toEqual(config);
});

test("the manual's example is accepted", () => {
  const example = JSON.parse(/```json\n([^`]+)/.exec(readFileSync(join(ROOT, "docs/quality.md"), "utf8"))[1]);
  expect(fitsSchema(example)).toBe(true);
  expect(resolveConfig(example).checks).toMatchObject(example.checks);
});

test.each([
  [[], "the configuration must be an object with keys from: $schema, schemaVersion, preset, format, checks."],
  [null, "the configuration must be an object with keys from: $schema, schemaVersion, preset, format, checks."],
  [{ check: {} }, 'the configuration has no key "check". Did you mean checks?'],
  [{ preset: "strickt" }, 'preset cannot be "strickt". Did you mean strict?'],
  [{ schemaVersion: 2 }, "schemaVersion must be 1. A later format needs a later trajkit."],
  [{ format: 1 }, "format must be a text that is not blank."],
  [
    on("tool-eror-rate", {}),
    'checks has no check "tool-eror-rate". Did you mean tool-error-rate? If it comes from a plugin, add --plugin FILE.',
  ],
  [on("parseable", false), "checks.parseable must be an object with keys from: enabled, severity."],
  [on("parseable", { constructor: 1 }), 'checks.parseable has no key "constructor". Choose from: enabled, severity.'],
  [on("parseable", { enabled: "no" }), "checks.parseable.enabled must be true or false."],
  [on("parseable", { severity: "warn" }), 'checks.parseable.severity cannot be "warn". Did you mean warning?'],
  [on("tool-error-rate", { max_rate: 1 }), 'checks.tool-error-rate has no key "max_rate". Did you mean maxRate?'],
  [
    on("tool-error-rate", { maxRate: 30 }),
    "checks.tool-error-rate.maxRate must be a number from 0 to 1, such as 0.3 for 30%.",
  ],
  [on("min-turns", { minTurns: 1.5 }), "checks.min-turns.minTurns must be a whole number, 0 or more."],
  [on("model-allowlist", { models: "a" }), "checks.model-allowlist.models must be a list."],
  [on("junk-input", { keywords: ["a", " "] }), "checks.junk-input.keywords[1] must be a text that is not blank."],
])("%j is refused, by the schema too", (given, message) => {
  expect(faultOf(given)).toBe(message);
  expect(fitsSchema(given)).toBe(false);
});

test("what a schema cannot say is refused too", () => {
  expect(faultOf(on("tool-count", { minCalls: 600 }))).toBe(
    "checks.tool-count.minCalls is 600, which is above maxCalls, 500.",
  );
  expect(faultOf(on("dangerous-operations", { patterns: ["("] }))).toMatch(
    /^checks\.dangerous-operations\.patterns is wrong: Invalid/,
  );
});

test("the schema and the code agree on every option", () => {
  const values = [null, true, -1, 0.5, 1, 7, "", "zh", "fatal", "high", [], ["x"], [""], [1], ["private-key"], {}];
  for (const check of CATALOGUE) {
    for (const name of ["enabled", "severity", ...Object.keys(check.options)]) {
      const givens = values.map((value) => on(check.id, { [name]: value }));
      expect(givens.filter((given) => !faultOf(given))).toEqual(givens.filter((given) => fitsSchema(given)));
    }
  }
});
