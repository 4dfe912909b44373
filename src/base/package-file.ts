import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A path under the package's root, which is the same for a module in src/ and for its bundle in dist/. */
export function packageFile(...path: readonly string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("trajkit/package.json")), ...path);
}
