import { createRequire } from "node:module";

/** Loads a library on first use, from code that is synchronous. */
export const load: <Library>(name: string) => Library = createRequire(import.meta.url);
