import { UsageError } from "../base/errors.js";
import { asObject } from "../base/json.js";
import { suggestion } from "../base/words.js";
import { CATALOGUE } from "./catalogue.js";
import type { QcConfig } from "./config.js";
import type { Preset } from "./options.js";
import { resolveAgainst } from "./resolve-against.js";

/** The catalogue brings the checks' code, some of which needs Node. A page gives `resolveAgainst` the catalogue as data. */
export function resolveConfig(given: unknown, preset?: Preset, catalogue = CATALOGUE): QcConfig {
  const ids = catalogue.map(({ id }) => id);
  const stray = Object.keys(asObject(asObject(given).checks)).find((id) => !ids.includes(id));
  if (stray !== undefined) {
    const orPlugin = "If it comes from a plugin, add --plugin FILE.";
    throw new UsageError(`checks has no check "${stray}". ${suggestion(stray, ids)} ${orPlugin}`);
  }
  return resolveAgainst(catalogue, given, preset);
}
