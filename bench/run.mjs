// Starts the benchmark. Node 20 does not run TypeScript by itself.
import { register } from "node:module";

register("./typescript-hooks.mjs", import.meta.url);
await import("./main.ts");
