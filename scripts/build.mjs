// Bundles src/ into dist/, and writes the library's type declarations beside it.
import { execSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { build as buildChunks } from "rolldown";
import { licencesOf } from "./licences.mjs";

const DEPENDENCIES = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies);

/**
 * Left alone, the code that commands share would fall into some sixty files, and each thread takes a millisecond to
 * load one. A chunk holds these modules and what they import, unless an earlier chunk does.
 * `readers` is the largest: `inspect`, `qc` and `check` start their workers before they load that one.
 * Workers and the library load these chunks too, so none may hold code that touches the console.
 */
const SHARED_CHUNKS = {
  start: ["base/errors", "base/interruptible", "base/leftovers", "base/one-of", "base/version", "reports/terminal"],
  input: ["base/json", "engine/wire", "input/own-output", "input/paths", "input/stamp", "plugins/plugins"],
  model: ["inspect/reading", "model/messages"],
  engine: ["engine/run-job"],
  judging: ["privacy/masking", "input/lines", "model/model-name"],
  readers: ["engine/runner"],
  run: [
    "analysis/benign-exits",
    "analysis/qc/figures",
    "analysis/qc/result",
    "base/normalize",
    "base/counter",
    "base/linear-pattern",
    "input/pointer-line",
    "model/run/closure",
    "model/run/repeats",
    "model/run/run",
  ],
  gate: ["commands/qc/job"],
  locale: ["commands/shared/ending", "commands/shared/exit", "commands/shared/language"],
  drafts: ["base/markup", "engine/shards/write-partial", "input/user-files", "reports/place", "reports/skips"],
  qc: ["commands/qc/index"],
};

function groupOf(name, files) {
  const paths = new Set(files.map((file) => resolve(`src/${file}.ts`)));
  return { name, test: (id) => paths.has(resolve(id)) };
}

rmSync("dist", { recursive: true, force: true });
await buildChunks({
  input: {
    cli: "src/cli/main.ts",
    index: "src/index.ts",
    worker: "src/worker.ts",
    "server-export": "src/server/exports/process.ts",
    "server-run": "src/server/run-process.ts",
  },
  platform: "node",
  // Only these are installed with trajkit. The helpers that rolldown adds must be bundled.
  external: (id) => DEPENDENCIES.some((name) => id === name || id.startsWith(`${name}/`)),
  transform: { target: "node20.19" },
  output: {
    dir: "dist",
    // Each command is a chunk of its own, so that starting one does not load the others.
    codeSplitting: { groups: Object.entries(SHARED_CHUNKS).map(([name, files]) => groupOf(name, files)) },
    // Every thread parses the bundle when it starts. Names are kept, so that stack traces and profiles stay readable.
    // `compress` would move a function into its only caller, and make a closure at each call.
    minify: { compress: false, mangle: { keepNames: true } },
    comments: false,
    // Unlike `const`, it needs no check at each use that it has been set.
    topLevelVar: true,
  },
});
const { metafile } = await build({
  entryPoints: ["web/app.tsx", "web/standalone.tsx", "web/index.html", "web/icon.svg"],
  outdir: "dist/web",
  bundle: true,
  minify: true,
  format: "iife",
  loader: { ".html": "copy", ".svg": "copy" },
  logLevel: "warning",
  // The licences go first and whole: input/own-output.ts knows an exported page by how its script ends.
  legalComments: "none",
  metafile: true,
});
for (const [file, { inputs }] of Object.entries(metafile.outputs)) {
  if (!file.endsWith(".js")) continue;
  const code = `${licencesOf(Object.keys(inputs))}${readFileSync(file, "utf8")}`;
  // Inside a <script>, these would change where the element ends. They occur only in strings and patterns.
  writeFileSync(file, code.replace(/<(?=!--|script)/gi, "\\x3c"));
}
for (const name of ["sieve", "marks"]) {
  const flags = "-O3 --noAssert --enable simd --runtime stub --use abort=";
  execSync(`npx asc wasm/${name}.ts --outFile dist/${name}.wasm ${flags}`, { stdio: "inherit" });
}
chmodSync("dist/cli.js", 0o755);
execSync("npx tsc --noCheck", { stdio: "inherit" });
