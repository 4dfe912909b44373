// zod takes longer to load than a small input takes to read, so only a file of settings may bring it in.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT } from "./support.js";

const PRELOAD = pathToFileURL(join(ROOT, "test/faults/without-zod.mjs")).href;

function loadsZod(...args) {
  const { stderr } = spawnSync(process.execPath, ["--import", PRELOAD, ...args], { cwd: ROOT, encoding: "utf8" });
  return stderr.includes("zod was loaded");
}

test.each([
  ["inspect", false],
  ["check", false],
  ["doctor", false],
  ["init", false],
  ["qc --preset strict", false],
  ["stats", false],
  ["convert --to openai --passing --mask-findings", false],
  ["stats --prices samples/prices.yaml", true],
  ["qc --config test/stored/v1/qc.json", true],
])("%s loads zod: %s", (line, loads) => {
  expect(loadsZod("dist/cli.js", ...line.split(" "), "samples/native")).toBe(loads);
});

test("importing the library does not", () => expect(loadsZod("dist/index.js")).toBe(false));
