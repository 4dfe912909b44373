// What a run's plugins add. It is passed along and never registered, so that two runs cannot affect each other.
import type { RunnableRule } from "../lint/lint.js";
import type { Check } from "../qc/check.js";
import type { Source } from "../sources/contract.js";

export interface Plugins {
  readonly sources: readonly Source[];
  readonly rules: readonly RunnableRule[];
  readonly checks: readonly Check[];
}

export const NO_PLUGINS: Plugins = { sources: [], rules: [], checks: [] };

/** A fault in a plugin throws a UsageError. A run without plugins does not load the code that reads them. */
export async function loadPlugins(paths: readonly string[] = []): Promise<Plugins> {
  return paths.length === 0 ? NO_PLUGINS : (await import("./load.js")).importPlugins(paths);
}
