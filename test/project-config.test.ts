// Every command that lints gives the findings that `check` gives in the same folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { convert, evaluate } from "../src/index.js";
import { say, use } from "./lint-support.js";
import { serve } from "./server-support.js";
import { collect, folderWith, trajkit } from "./support.js";

const RUN = { steps: [say("Lend two books."), ...use("lend", { count: "two" }, "lent"), say("Done.", "assistant")] };
const TOOLS = 'tools = "config/tools.json"\n';

const projectWith = (config) =>
  folderWith({
    ".git/HEAD": "",
    "trajkit.toml": config,
    "config/tools.json": { lend: { schema: { properties: { count: { type: "integer" } } } } },
    "work/run.json": RUN,
    "work/case.yaml": "id: lend",
    "work/lax.json": { lend: {} },
  });

describe.each([
  ["its tools", TOOLS, true],
  ["its choice of rules", `${TOOLS}rules = ["R4"]`, false],
  ["its ignores", `${TOOLS}[[ignore]]\nrule = "R1"\nreason = "Words are fine."`, false],
  ["an ignore of another path", `${TOOLS}[[ignore]]\nrule = "R1"\nreason = "Old."\npath = "old/*"`, true],
])("a project's configuration, with %s", (_, config, isDefective) => {
  test("decides alike for check, convert and evaluate", () => {
    const cwd = join(projectWith(config), "work");
    const run = (line) => trajkit(line.split(" "), { cwd });
    const masked = run("convert run.json --to openai --mask-findings");
    expect({
      check: run("check run.json").code === 2,
      masked: JSON.parse(masked.stdout).messages[1].weight === 0,
      xmi: run("convert run.json --to xmi").stdout.includes('kind="R1"'),
      evaluate: JSON.parse(run("evaluate run.json --case case.yaml --json").stdout).evaluation.tool_accuracy === "fail",
    }).toEqual({ check: isDefective, masked: isDefective, xmi: isDefective, evaluate: isDefective });
    expect(masked.stderr).toContain(`Linting with the settings in ${join("..", "trajkit.toml")}.`);
  });

  test("decides for the page", async () => {
    const { ask, run } = await serve([], folderWith(), projectWith(config));
    const { id } = await run(JSON.stringify(RUN), "jobs?name=run.json");
    expect((await ask(`jobs/${id}/sessions`)).json[0].lintFindings).toBe(isDefective ? 1 : 0);
  });
});

test("--tools wins over the project's, and a conversion that does not lint reads no configuration", () => {
  const masked = trajkit("convert run.json --to openai --mask-findings --tools lax.json".split(" "), {
    cwd: join(projectWith(TOOLS), "work"),
  });
  expect(JSON.parse(masked.stdout).messages[1].weight).toBe(1);
  const cwd = join(projectWith("not = toml = at all"), "work");
  expect(
    [
      ["--to", "openai"],
      ["--to", "xmi"],
    ].map((to) => trajkit(["convert", "run.json", ...to], { cwd }).code),
  ).toEqual([0, 3]);
});

test("a conversion does not overwrite the tools that the project names", () => {
  const cwd = projectWith(TOOLS);
  const { code } = trajkit("convert work/run.json --to xmi --out config/tools.json".split(" "), { cwd });
  expect([code, JSON.parse(readFileSync(join(cwd, "config/tools.json"), "utf8")).lend]).toEqual([
    3,
    expect.any(Object),
  ]);
});

test("the page loads no plugins, and runs the project's other rules", async () => {
  const { ask, run } = await serve([], folderWith(), projectWith(`${TOOLS}rules = ["ACME1", "R1"]`));
  const { id } = await run(JSON.stringify(RUN), "jobs?name=run.json");
  expect((await ask(`jobs/${id}/sessions`)).json[0].lintFindings).toBe(1);
});

test("the library reads the configuration that lintConfig names", async () => {
  const folder = projectWith(TOOLS);
  const [path, lintConfig] = [join(folder, "work/run.json"), join(folder, "trajkit.toml")];
  const masking = { to: "openai", maskFindings: true, write() {} };
  expect((await convert(path, { ...masking, lintConfig })).maskedReplies).toBe(1);
  expect((await convert(path, masking)).maskedReplies).toBe(0);
  const [{ dimensions }] = await collect(evaluate(path, { case: join(folder, "work/case.yaml"), lintConfig }));
  expect(dimensions.tool_accuracy.outcome).toBe("fail");
});
