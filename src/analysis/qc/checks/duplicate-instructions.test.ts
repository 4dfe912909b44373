import { describe, expect, test } from "vitest";
import { runsOf, STANDARD, summaryOf, summaryOfReadings } from "../../../../test/batch-support.js";
import { TASKS, transcript, turn } from "../../../../test/delivery-support.js";
import { accuracy, writer } from "../../../../test/instructions.js";
import { FORMATS } from "../../../../test/qc-support.js";
import { folderWith, readFiles } from "../../../../test/support.js";
import { qc } from "../../../index.js";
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
  expect(facts.instruction.text).toMatch(/^Deploy with /);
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

describe.each(["en", "zh"])("inside a harness's fixed text: %s", (language) => {
  const [short, long] = [writer(language, "short"), writer(language, "medium", 2)];
  const [before, after] = [6, 14].map((length) => Array.from({ length }, long.distinct));
  const clustersOf = async (tasks) => (await summaryOf(runsOf("hermes", tasks))).clusters;
  const container = (index) => `root@${(0xa1b2c3 + index).toString(16)}-41f0-9c2e:/app#`;

  describe.each([
    ["in tags", (task) => `${before.join("\n")}\n<task>\n${task}\n</task>\n${after.join(". ")}`],
    ["after a label", (task, index) => `${before.join(". ")}. Task: ${task}\n\n${container(index)}`],
    ["with no mark at all", (task) => `${before.join(" ")} ${task} ${after.join(" ")}`],
  ])("%s", (name, wrap) => {
    const write = name === "with no mark at all" ? long : short;

    test.each([2, 40])("%i distinct tasks are no template", async (length) => {
      expect(await clustersOf(Array.from({ length }, write.distinct).map(wrap))).toEqual([]);
    });

    test.each([0, 40])("a template is found beside %i other tasks", async (length) => {
      const template = long.template();
      const tasks = [template(), template(), template(), template(), ...Array.from({ length }, long.distinct)];
      const clusters = await clustersOf(tasks.map(wrap));
      expect(clusters.map(({ size }) => size)).toEqual([4]);
      expect(clusters[0].quote).not.toContain(before[0].slice(0, 20));
    });
  });

  test("the quote is the task, also where two harnesses ran it", async () => {
    const tasks = Array.from({ length: 10 }, () => `${long.distinct()}\n${long.distinct()}\n${long.distinct()}`);
    const clusters = await clustersOf([...tasks.map((task) => `${before.join("\n")}\n${task}\n${after[0]}`), tasks[3]]);
    expect(clusters).toMatchObject([{ size: 2, quote: expect.stringContaining(tasks[3].slice(0, 30)) }]);
  });
});

test("a form whose values change is a template", async () => {
  const form = (city, days) =>
    `Plan a walking trip for two retired teachers.\nCity: ${city}\nDays: ${days}\nKeep it cheap.`;
  const { clusters } = await summaryOf(runsOf("hermes", [form("Porto", 3), form("San Sebastian", 5), form("Oslo", 2)]));
  expect(clusters).toMatchObject([{ size: 3, exact: false }]);
});

test.each([
  ["warning", 0.2, ["warn", "warn", undefined, "warn"]],
  ["fatal", 0.2, ["warn", "fail", undefined, "fail"]],
  ["fatal", 0.5, ["warn", "warn", undefined, "warn"]],
])("as a %s with a bound of %d, each member is marked", async (severity, maxRate, statuses) => {
  const config = { checks: { "duplicate-instructions": { severity, maxRate } } };
  const files = [0, 0, 1, 0].map((task, index) => [`${index}.jsonl`, transcript(index, turn(TASKS[task], `${index}`))]);
  const { results, batch } = await qc(folderWith(Object.fromEntries(files)), { config });
  expect(results.map(({ checks }) => checks.find(({ id }) => id === "duplicate-instructions")?.status)).toEqual(
    statuses,
  );
  expect(results.map(({ cluster }) => cluster)).toEqual([0, 0, undefined, 0]);
  expect(batch.clusters[0].members.map(({ input }) => input)).toEqual([0, 1, 3].map((index) => results[index].input));
});
