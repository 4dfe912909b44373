import { join } from "node:path";
import { expect, test } from "vitest";
import { CATALOGUE } from "../src/analysis/qc/catalogue.js";
import { GROUPS } from "../src/analysis/qc/check.js";
import { configSchema } from "../src/analysis/qc/config-schema.js";
import { PRESETS } from "../src/analysis/qc/options.js";
import { expectGenerated, table } from "./generated-docs.js";
import { ROOT } from "./support.js";

const code = (text) => `\`${text}\``;

function shown(value, { values }) {
  if (!Array.isArray(value)) return value;
  return value.length === values?.length ? "all" : value.map(code).join(", ") || "empty";
}

test("quality.md", () =>
  expectGenerated("quality.md", {
    checks: table(
      ["Group", "Id", "Default", "Violated when"],
      CATALOGUE.map(({ group, id, severity, offByDefault, about }) => [
        GROUPS[group].en,
        code(id),
        offByDefault ? `${severity}, off` : severity,
        about.en,
      ]),
    ),
    options: table(
      ["Check", "Option", "Meaning", ...PRESETS],
      CATALOGUE.flatMap(({ id, options }) =>
        Object.entries(options).map(([name, option]) => [
          code(id),
          code(name),
          option.values ? `${option.label.en}: ${option.values.map(code).join(", ")}` : option.label.en,
          ...PRESETS.map((preset) => shown(option.presets[preset], option)),
        ]),
      ),
    ),
  }));

test("qc-config.schema.json", () =>
  expect(`${JSON.stringify(configSchema(), null, 2)}\n`).toMatchFileSnapshot(
    join(ROOT, "schemas/qc-config.schema.json"),
  ));
