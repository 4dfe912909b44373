import { CATALOGUE } from "./catalogue.js";
import type { QcConfig } from "./config.js";
import type { Preset } from "./options.js";
import { resolveAgainst } from "./resolve-against.js";

/** The catalogue brings the checks' code, some of which needs Node. A page gives `resolveAgainst` the catalogue as data. */
export function resolveConfig(given: unknown, preset?: Preset): QcConfig {
  return resolveAgainst(CATALOGUE, given, preset);
}
