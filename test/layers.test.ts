import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support.js";

/** A folder of src/ imports only from those before it. Biome finds the cycles inside one. */
const LAYERS = [
  "base",
  "match",
  "model",
  "input",
  "builder",
  "sources",
  "inspect",
  "privacy",
  "lint",
  "qc",
  "plugins",
  "scorecard",
  "prices",
  "stats",
  "writers",
  "evaluate",
  "batch",
  "reports",
  "server",
  "index.ts",
  "cli",
];

test("imports point down the layers", () => {
  const files = readdirSync(join(ROOT, "src"), { recursive: true }).map((file) => file.replaceAll("\\", "/"));
  const layerOf = (path) => LAYERS.indexOf(path.split("/")[0].replace(/\.js$/, ".ts"));
  const upward = files
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
    .flatMap((file) =>
      [...readFileSync(join(ROOT, "src", file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
        .map(([, path]) => posix.join(posix.dirname(file), path))
        .filter((path) => layerOf(path) < 0 || layerOf(path) > layerOf(file))
        .map((path) => `${file} imports ${path}`),
    );
  expect(upward).toEqual([]);
});
