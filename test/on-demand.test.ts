// Code that is slow to load comes in only when it is needed.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT } from "./support.js";

const PRELOAD = pathToFileURL(join(ROOT, "test/faults/forbidden-import.mjs")).href;

function imports(name, ...args) {
  const options = { cwd: ROOT, encoding: "utf8", env: { ...process.env, FORBIDDEN: name } };
  return spawnSync(process.execPath, ["--import", PRELOAD, ...args], options).stderr.includes("a forbidden import");
}

// zod takes longer to load than a small input takes to read, so only a file of settings may bring it in.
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
  expect(imports("zod", "dist/cli.js", ...line.split(" "), "samples/native")).toBe(loads);
});

test("importing the library does not", () => expect(imports("zod", "dist/index.js")).toBe(false));

test.each(["inspect", "qc", "check"])(
  "%s loads the readers only once it has a batch, so that its workers start first",
  (command) => {
    expect(imports("./readers-", "dist/cli.js", command, "--help")).toBe(false);
    expect(imports("./readers-", "dist/cli.js", command, "samples/native")).toBe(true);
  },
);
