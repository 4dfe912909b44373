import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { say, use } from "./lint-support.js";
import { folderWith, ROOT } from "./support.js";

const { steps } = parse(readFileSync(join(ROOT, "action.yml"), "utf8")).runs;
const TRACE = { run_id: "r", steps: [say("Go."), ...use("go", {}, "gone")] };
const TOOLS = { go: { schema: { type: "object", required: ["to"] } } };

test("no script of the action holds an expression", () => {
  for (const { run } of steps) expect(run).not.toContain("${{");
});

test.skipIf(process.platform === "win32").each([
  [{ traces: "runs/*.json", format: "native" }, 0],
  [{ traces: "runs/*.json", tools: "my tools.json", sarif: "out/a b.sarif" }, 2],
  [{ traces: "runs/a b.json\n", tools: "my tools.json", rules: "R7", args: "--quiet --fail-on candidate" }, 0],
  [{ traces: "$(touch made)" }, 3],
])("the action with %j exits %i", (inputs, code) => {
  const cwd = folderWith({ "runs/a b.json": TRACE, "my tools.json": TOOLS });
  const { env, run } = steps.at(-1);
  const given = Object.entries(env).map(([name, value]) => [name, inputs[/inputs\.(\w+)/.exec(value)[1]] ?? ""]);
  const options = { cwd, env: { ...process.env, ...Object.fromEntries(given), GITHUB_ACTION_PATH: ROOT } };
  expect(spawnSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", run], options).status).toBe(code);
  expect(["made", "out/a b.sarif"].map((name) => existsSync(join(cwd, name)))).toEqual([false, "sarif" in inputs]);
});
