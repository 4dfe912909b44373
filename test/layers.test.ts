import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { filesUnder, ROOT } from "./support.js";

/** A folder of src/ imports only from those before it. */
const LAYERS = [
  ...["base", "match", "model", "input", "builder", "sources", "layouts", "inspect", "privacy", "prices"],
  ...["analysis", "writers", "scorecard", "plugins", "output", "engine", "reports"],
  ...["commands", "server", "index.ts", "worker.ts", "cli"],
];

const SOURCE = new Map(
  readdirSync(join(ROOT, "src"), { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
    .map((file) => [file, readFileSync(join(ROOT, "src", file), "utf8")]),
);

/** Imports of types and imports on demand count too. */
const IMPORTS = new Map(
  [...SOURCE].map(([file, text]) => [
    file,
    [...text.matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)].map(([, path]) =>
      posix.join(posix.dirname(file), `${path}.ts`),
    ),
  ]),
);

function cyclesIn(imports) {
  const [cycles, done] = [[], new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" > "));
    else if (!done.has(file)) {
      for (const next of imports.get(file) ?? []) visit(next, [...path, file]);
      done.add(file);
    }
  };
  for (const file of imports.keys()) visit(file, []);
  return cycles;
}

test("imports point down the layers", () => {
  const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
  const upward = [...IMPORTS].flatMap(([file, paths]) =>
    paths.filter((path) => layerOf(path) < 0 || layerOf(path) > layerOf(file)).map((path) => `${file} > ${path}`),
  );
  expect(upward).toEqual([]);
});

test("imports form no cycle", () => {
  expect(cyclesIn(new Map(Object.entries({ a: ["b"], b: ["c"], c: ["b"] })))).toEqual(["b > c > b"]);
  expect(cyclesIn(IMPORTS)).toEqual([]);
});

test("each source path that a script, the benchmark or a doc names is there", () => {
  const files = ["scripts", "bench", "docs", "CONTRIBUTING.md"].flatMap((name) => filesUnder(join(ROOT, name)));
  const named = files
    .filter((file) => /\.(mjs|ts|sh|md)$/.test(file))
    .flatMap((file) => readFileSync(file, "utf8").match(/\bsrc\/[\w/-]+(\.[jt]s)?/g) ?? []);
  expect(named).toContain("src/analysis/qc/batch/instructions.ts");
  expect(named.filter((path) => !existsSync(join(ROOT, path.replace(/\.js$/, ".ts"))))).toEqual([]);
});
