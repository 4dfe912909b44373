// What every rule must keep, and the demo that shows it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lint } from "../src/analysis/lint/lint.js";
import { RULES } from "../src/analysis/lint/rules/table.js";
import { TIER_WORDS } from "../src/analysis/lint/tier-words.js";
import { checkExamples } from "../src/commands/demo/examples.js";
import { Run } from "../src/model/run/run.js";
import { notInChinese, wordingsIn } from "./lint-chinese.js";
import { lintSteps, verdictsOf } from "./lint-support.js";
import { folderWith, modelsOf, readPath, sample, trajkit } from "./support.js";

test("rules have distinct ids", () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
});

test("a rule names a dimension of evaluate if, and only if, it can prove a defect", () => {
  expect(RULES.filter(({ tiers, dimension }) => tiers.includes("hard_defect") !== Boolean(dimension))).toEqual([]);
});

test.each(RULES)("$id flags its wrong example once, at its first tier, and not its right one", async (rule) => {
  const { wrong, right } = rule.examples;
  expect(await verdictsOf(rule, wrong.steps, wrong.tools, wrong.policy)).toEqual([
    expect.stringContaining(rule.tiers[0]),
  ]);
  expect(await verdictsOf(rule, right.steps, right.tools, right.policy)).toEqual([]);
});

test.each(RULES)("$id has its title, its explanation and its example's finding in both languages", async (rule) => {
  const { steps, tools, policy } = rule.examples.wrong;
  const said = wordingsIn(await lintSteps(rule, steps, tools, policy));
  expect(notInChinese([rule.title, rule.explanation])).toEqual([]);
  expect(notInChinese(said, rule.examples.wrong)).toEqual([]);
});

test("each tier has its name and meaning in both languages", () => {
  expect(notInChinese(Object.values(TIER_WORDS).flatMap(Object.values))).toEqual([]);
});

test("all that the rules say of the samples is in both languages", async () => {
  const policy = {
    ...{ forbidden_reads: ["*"], forbidden_edits: ["*"], forbidden_commands: ["*"] },
    ...{ require_tests: "passed", require_finish: true, max_tokens: 1000, max_cost: 0.01, max_calls: 2 },
  };
  const results = modelsOf(await readPath(sample("."))).map((model) => ({
    model,
    ...lint(new Run(model), RULES, policy),
  }));
  expect(new Set(results.flatMap(({ findings }) => findings.map(({ rule }) => rule))).size).toBeGreaterThan(10);
  expect(results.flatMap((result) => notInChinese(wordingsIn(result), [result.model.trajectories, policy]))).toEqual(
    [],
  );
}, 120_000);

test.each([
  [{ en: "'a' failed" }],
  [{ en: "'a' failed", zh: "'a' failed" }],
  [{ en: "'a' failed", zh: "“a”调用 failed" }],
  [{ en: "", zh: "“a”调用失败" }],
])("%j lacks a language", (wording) => {
  expect(notInChinese([wording, { en: "'get' failed (busy)", zh: "“get”调用失败（busy）" }], ["busy"])).toEqual([
    wording,
  ]);
});

test("the self-check fails a rule that misses, flags too much, or uses an undeclared tier", async () => {
  const [rule] = RULES;
  const swapped = { ...rule, examples: { wrong: rule.examples.right, right: rule.examples.wrong } };
  const checks = await checkExamples([swapped, { ...rule, tiers: [] }]);
  expect(checks.map(({ passed }) => passed)).toEqual([false, false, false, true]);
});

test("demo checks every example, shows both scorecards, and writes a page", () => {
  const cwd = folderWith();
  const { code, stdout } = trajkit(["demo", "--html", "demo.html", "--runs", "2"], { cwd });
  expect(code).toBe(0);
  expect(stdout).toContain(`validation: ${2 * RULES.length}/${2 * RULES.length} cases`);
  expect(stdout.match(/rate_limit +\d\/2/g)).toEqual(["rate_limit  2/2", "rate_limit  0/2"]);
  const page = readFileSync(join(cwd, "demo.html"), "utf8");
  for (const { id } of RULES) expect(page).toContain(`<code>${id}-wrong.json /steps/`);
  expect(page).toContain("The faults on this page are planted.");
  expect(page).not.toContain("`");
});
