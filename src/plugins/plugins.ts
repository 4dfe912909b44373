import type { Plugins } from "./added.js";

export const NO_PLUGINS: Plugins = { sources: [], rules: [], checks: [] };

/** A fault in a plugin throws a UsageError. A run without plugins does not load the code that reads them. */
export async function loadPlugins(paths: readonly string[] = []): Promise<Plugins> {
  return paths.length === 0 ? NO_PLUGINS : (await import("./load.js")).importPlugins(paths);
}
