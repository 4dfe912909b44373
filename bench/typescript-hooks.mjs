// Module hooks that compile TypeScript in place. A bundle would change `import.meta.dirname`.
import { readFileSync } from "node:fs";
import { transform } from "esbuild";

export function resolve(specifier, context, next) {
  const isOurs = context.parentURL?.endsWith(".ts") && specifier.startsWith(".");
  return next(isOurs ? specifier.replace(/\.js$/, ".ts") : specifier, context);
}

export async function load(url, context, next) {
  if (!url.endsWith(".ts")) return next(url, context);
  const { code } = await transform(readFileSync(new URL(url)), { loader: "ts", target: "node20.19" });
  return { format: "module", source: code, shortCircuit: true };
}
