import { expect, test } from "vitest";
import { runsOf, STANDARD, summaryOf, summaryOfReadings } from "../../../../test/batch-support.js";
import { accuracy } from "../../../../test/instructions.js";
import { FORMATS } from "../../../../test/qc-support.js";
import { readFiles } from "../../../../test/support.js";
import { QUALITY_GATE } from "../aggregation.js";

const SAME = "Rename the package.";

test.each(FORMATS)("%s: lists exact repeats and templates, largest first", async (format) => {
  const stock = (name) => `请查询${name}仓库上个月的库存，并导出为表格`;
  const { checks, clusters } = await summaryOf(runsOf(format, [SAME, ...["北京", "上海", "广州"].map(stock), SAME]));
  expect(clusters.map(({ quote, size, exact, members }) => [quote, size, exact, members.length])).toEqual([
    [stock("北京"), 3, false, 3],
    [SAME, 2, true, 2],
  ]);
  expect(checks[0]).toMatchObject({ status: "warn", metrics: { measured: 0.6, max: 0.2, repeats: 3 } });
});

test.each([
  ["Write a Python function that reverses a string", "Write a Python script to rename my photos by date"],
  ["Fix the bug", "Fix the test"],
  ["请帮我写一个排序函数", "请帮我检查登录页面为什么很慢"],
  ["解释一下为什么用户的订单在测试时失败", "解释一下为什么测试用户在失败时的日志"],
  ["Can you add a test for the cache of a user", "Can you add a user to the test of a cache"],
  ["???", "👍"],
])("%s is no repeat of %s", async (...instructions) => {
  expect((await summaryOf(runsOf("openclaw", instructions))).clusters).toEqual([]);
});

test("a rate at the bound passes, and its cluster is still listed", async () => {
  const { checks, clusters } = await summaryOf(runsOf("hermes", [SAME, SAME]), { ...STANDARD, preset: "loose" });
  expect([checks[0].status, clusters.length]).toEqual(["pass", 1]);
});

test.each([
  ["a fork", (model) => Object.assign(model.sessions[0], { lifecycle: "forked" })],
  ["a continuation", (model) => Object.assign(model.sessions[0], { forkedFrom: "t" })],
  ["a copied opening", (model) => Object.assign(model.trajectories[0].messages[0], { inherited: true })],
  ["a subagent", (model) => Object.assign(model.agents[0], { origin: "subagent" })],
  ["injected text", (model) => Object.assign(model.trajectories[0].messages[0], { author: "harness" })],
])("%s is left out", async (_, change) => {
  const readings = await readFiles(runsOf("openclaw", [SAME, SAME]));
  change(readings[1].model);
  expect(summaryOfReadings(readings).checks[0].metrics).toMatchObject({ repeats: 0, instructions: 1 });
});

test("the facts hold no secret", async () => {
  const body = "MIIEowIBAAKCAQEA7x9Qk2LmZp4VtR8sYw3NcJ6uHd1FgB5eXo0TiKaWqS2vDn8M";
  const key = ["BEGIN", "END"].map((edge) => `-----${edge} RSA PRIVATE KEY-----`).join(`\n${body}\n${body}\n`);
  const [reading] = await readFiles(runsOf("openclaw", [`Deploy with ${key}`]));
  const { facts } = QUALITY_GATE.factsOf(reading, { config: STANDARD });
  expect(facts.instruction.quote).toMatch(/^Deploy with /);
  expect(JSON.stringify(facts)).not.toContain(body.slice(10, 30));
});

test.each(["en", "zh"].flatMap((language) => ["short", "medium", "long"].map((length) => [language, length])))(
  "finds planted templates and leaves the rest alone: %s, %s",
  (language, length) => {
    const { found, flagged } = accuracy(language, length, 500, 100);
    expect(found).toBeGreaterThan(0.95);
    expect(flagged).toBeLessThan(0.01);
  },
);
