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

function runAction(inputs, cwd, actionPath) {
  const { env, run } = steps.at(-1);
  const given = Object.entries(env).map(([name, value]) => [name, inputs[/inputs\.(\w+)/.exec(value)[1]] ?? ""]);
  const options = { cwd, env: { ...process.env, ...Object.fromEntries(given), GITHUB_ACTION_PATH: actionPath } };
  return spawnSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", run], options);
}

test("no script of the action holds an expression", () => {
  for (const { run } of steps) expect(run).not.toContain("${{");
});

test.skipIf(process.platform === "win32").each([
  [{ traces: "runs/*.json", format: "native" }, 0],
  [{ traces: "runs/*.json", tools: "my tools.json", sarif: "out/a b.sarif" }, 2],
  [{ traces: "runs/a b.json\n", tools: "my tools.json", rules: "R7", args: "--quiet --fail-on candidate" }, 0],
  [{ traces: "runs", sarif: "out/a b.sarif", args: "--tools\nmy tools.json\n" }, 2],
  [{ traces: "$(touch made)" }, 3],
])("the action with %j exits %i", (inputs, code) => {
  const cwd = folderWith({ "runs/a b.json": TRACE, "my tools.json": TOOLS });
  expect(runAction(inputs, cwd, ROOT).status).toBe(code);
  expect(["made", "out/a b.sarif"].map((name) => existsSync(join(cwd, name)))).toEqual([false, "sarif" in inputs]);
});

test.skipIf(process.platform === "win32").each([
  [{}, "--|t"],
  [{ args: " \r\n\n", tools: "\n" }, "--|t"],
  [{ args: " --quiet\t--fail-on  candidate *" }, "--quiet|--fail-on|candidate|*|--|t"],
  [
    { args: "--fail-on\nhard_event\n", rules: "R1", format: "native" },
    "--format|native|--rules|R1|--fail-on|hard_event|--|t",
  ],
  [{ args: "  --fail-on \r\n\r\n\thard_event\r\n" }, "--fail-on|hard_event|--|t"],
  [{ args: "--fail-on hard_event\n--quiet" }, "--fail-on|hard_event|--quiet|--|t"],
  [{ args: "--quiet --html  my - page.html --json -\n" }, "--quiet|--html|my - page.html|--json|-|--|t"],
  [{ args: "--html=a b.html\n--json\nc  --d *.json\n" }, "--html=a b.html|--json|c  --d *.json|--|t"],
  [{ args: "--json C:\\new\\$(x) 'y'\n" }, "--json|C:\\new\\$(x) 'y'|--|t"],
  [
    { traces: " runs/*.json \r\n\r\n-b c\r\n", tools: "my tools.json\n" },
    "--tools|my tools.json|--|runs/a b.json|-b c",
  ],
  [{ traces: "t  runs/*" }, "--|t|runs/a b.json"],
])("the action passes %j on as %s", (inputs, expected) => {
  const cwd = folderWith({
    "dist/cli.js": 'process.stdout.write(process.argv.slice(2).join("|"));',
    "runs/a b.json": "",
  });
  expect(String(runAction({ traces: "t", ...inputs }, cwd, cwd).stdout)).toBe(`check|${expected}`);
});
