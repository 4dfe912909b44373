import type { Wording } from "../../base/languages.js";
import type { CheckInfo } from "./check.js";
import { BATCH_CHECKS, CHECKS } from "./checks/table.js";

/** Every check, with those that plugins add, in the order of the reports. The configuration and its schema derive from it. */
export function catalogueWith(added: readonly CheckInfo[]): readonly CheckInfo[] {
  return [...CHECKS, ...added, ...BATCH_CHECKS];
}

/** The built-in checks, which the help, the docs and the page list. */
export const CATALOGUE = catalogueWith([]);

/** The title of each check, by its id. */
export function checkTitlesOf(catalogue: readonly CheckInfo[]): Record<string, Wording> {
  return Object.fromEntries(catalogue.map(({ id, title }) => [id, title]));
}
