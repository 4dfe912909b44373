// Bundles src/ into dist/, and writes the library's type declarations beside it.
import { execSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    cli: "src/cli/main.ts",
    index: "src/index.ts",
    worker: "src/worker.ts",
    "server-run": "src/server/run-process.ts",
  },
  outdir: "dist",
  bundle: true,
  // Each command is a chunk of its own, so that starting one does not load the others.
  splitting: true,
  // Every thread parses the bundle when it starts. Names are kept, so that stack traces and profiles stay readable.
  minifyWhitespace: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  logLevel: "warning",
});
await build({
  entryPoints: ["web/app.tsx", "web/standalone.tsx", "web/index.html", "web/icon.svg"],
  outdir: "dist/web",
  bundle: true,
  minify: true,
  format: "iife",
  loader: { ".html": "copy", ".svg": "copy" },
  logLevel: "warning",
});
execSync("npx asc wasm/sieve.ts --outFile dist/sieve.wasm -O3 --noAssert --enable simd --runtime stub --use abort=", {
  stdio: "inherit",
});
chmodSync("dist/cli.js", 0o755);
execSync("npx tsc --noCheck", { stdio: "inherit" });
