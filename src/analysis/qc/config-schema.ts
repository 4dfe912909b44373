import { mapValues } from "../../base/collections.js";
import type { JsonObject } from "../../base/json.js";
import { CATALOGUE } from "./catalogue.js";
import type { CheckInfo } from "./check.js";
import { DEFAULT_PRESET, TOP_KEYS } from "./resolve-config.js";
import { allOptionsOf, ruleOf } from "./settings.js";

const ABOUT: Readonly<Record<keyof typeof TOP_KEYS, string>> = {
  $schema: "Where an editor finds this schema.",
  schemaVersion: "The version of this format.",
  preset: `Gives every value that is not set here. The defaults shown are those of ${DEFAULT_PRESET}.`,
  format: "The source to read every file as. `trajkit sources` lists the ids.",
};

function closedObject(properties: JsonObject): JsonObject {
  return { type: "object", properties, additionalProperties: false };
}

function checkSchema(check: CheckInfo): JsonObject {
  const properties = mapValues(allOptionsOf(check), (option) => ({
    description: option.label.en,
    ...ruleOf(option).schema,
    default: option.presets[DEFAULT_PRESET],
  }));
  return { title: check.title.en, description: check.about.en, ...closedObject(properties) };
}

/** The JSON Schema of a configuration file. */
export function configSchema(catalogue = CATALOGUE): JsonObject {
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "The configuration of trajkit qc",
    ...closedObject({
      ...mapValues(TOP_KEYS, ({ schema }, key) => ({ description: ABOUT[key], ...schema })),
      checks: closedObject(Object.fromEntries(catalogue.map((check) => [check.id, checkSchema(check)]))),
    }),
  };
}
