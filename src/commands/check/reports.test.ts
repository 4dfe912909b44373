import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { Ajv } from "ajv";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { say, use } from "../../../test/lint-support.js";
import { readOne } from "../../../test/support.js";
import { contextOf } from "../../analysis/lint/context.js";
import { lint } from "../../analysis/lint/lint.js";
import { verbatim } from "../../base/languages.js";
import { markup } from "../../base/markup.js";
import { Run } from "../../model/run/run.js";
import { lintHtml } from "./html.js";
import { lintJunit } from "./junit.js";
import { sarifReport } from "./sarif.js";
import { withinLimits } from "./sarif-limits.js";

const HOSTILE = '<script>"&\u0000\ud800北京😀';
const rule = (id, check) => ({
  id,
  findingType: "some_fault",
  title: { en: "Title", zh: "标题" },
  explanation: { en: "Why `x`.", zh: "`x` 的说明。" },
  tiers: ["candidate"],
  check,
});
const finds = (tier, call) => (thread, context) =>
  context.report({ tier, summary: verbatim(HOSTILE), steps: [thread.calls[call]], evidence: {} });
const RULES = [
  rule("A", finds("hard_defect", 2)),
  rule("B", finds("candidate", 2)),
  rule("C", (_, context) => context.suppress("needs_contract", { en: "no schema", zh: "没有 schema" })),
  rule("D", () => {}),
];

const steps = [
  say("Go."),
  use("a", {}, "1"),
  use("b", {}, "2"),
  use("c", { q: "<b>" }, { status: "error", content: "x".repeat(999) }),
  say("Done.", "assistant"),
  say("Bye."),
];
const whole =
  (render) =>
  (...args) =>
    [...render(...args)].join("");
const newRun = async () => new Run((await readOne({ "t.json": { steps: steps.flat() } }, { source: "native" })).model);

async function reportOf(input = "runs/t.json", changes = {}) {
  const run = await newRun();
  const result = lint(run, RULES);
  const inspection = { input, source: "native", verdict: "ok", reasons: [] };
  const session = {
    ...result,
    runId: "r",
    inspection,
    calls: 3,
    ignored: [],
    gateFailures: [],
    gateFailuresZh: [],
    failOn: "hard_defect",
    exitCode: 2,
  };
  const unlinted = [{ input: "bad.json", reasons: [{ message: "It is cut." }], nextStep: "Export it again." }];
  return {
    reports: [{ ...session, context: contextOf(run, result.findings), ...changes }],
    unlinted,
    skipped: [],
    exitCode: 3,
  };
}

test("markup escapes text once, and drops what XML forbids", () => {
  expect(markup`<a>${[HOSTILE, markup`<b>${0}</b>`, false, undefined]}</a>`.source).toBe(
    "<a>&#60;script&#62;&#34;&#38;北京😀<b>0</b></a>",
  );
});

test("the context is two steps on each side, shortened", async () => {
  const { context } = (await reportOf()).reports[0];
  expect(context.map(({ index, name, text, failed }) => [index, name, text.length, failed])).toEqual([
    [3, "b", 2, undefined],
    [4, "b", 1, undefined],
    [5, "c", 11, undefined],
    [6, "c", 400, true],
    [7, "assistant", 5, undefined],
  ]);
});

test("SARIF follows the OASIS schema, and tells what was not checked", async () => {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
  const validate = ajv.compile({ ...schema, id: undefined, $schema: undefined });
  const log = JSON.parse(sarifReport(await reportOf(), RULES));
  validate(log);
  expect(validate.errors).toBeNull();
  expect(validate({ ...log, runs: [{}] })).toBe(false);
  const [{ results, invocations }] = log.runs;
  expect(results.map(({ ruleId, ruleIndex, level }) => [ruleId, ruleIndex, level])).toEqual([
    ["A", 0, "error"],
    ["B", 1, "note"],
  ]);
  expect(invocations[0].toolExecutionNotifications.map(({ message }) => message.text)).toEqual([
    "It is cut. Export it again.",
    "C: Not checked (needs tools.json): no schema",
  ]);
});

test.each([
  [24_999, []],
  [25_002, ["holds the gravest 25,000 of 25,003 results. Left out: 3 notes."]],
])("SARIF of %i notes and then an error", async (notes, omissions) => {
  const report = await reportOf();
  const [error, note] = report.reports[0].findings;
  report.reports[0].findings = [...Array(notes).fill(note), error];
  const warned = [];
  const [{ results, invocations }] = JSON.parse(sarifReport(report, RULES, ({ en }) => warned.push(en))).runs;
  expect([results.length, results[0].level]).toEqual([25_000, "error"]);
  expect(warned).toEqual(omissions.map((text) => expect.stringContaining(text)));
  expect(invocations[0].toolExecutionNotifications.slice(0, -2).map(({ message }) => message.text)).toEqual(warned);
});

test("SARIF that is too large when compressed loses its least grave entries", () => {
  const entries = (level, length) =>
    Array.from({ length }, (_, n) => ({ level, id: createHash("sha256").update(`${level}${n}`).digest("hex") }));
  const all = {
    results: [...entries("note", 60), ...entries("warning", 80), ...entries("error", 2)],
    notifications: [...entries("note", 200), ...entries("error", 1)],
  };
  const { text, omissions } = withinLimits(all, (kept) => JSON.stringify(kept), { entries: 100, gzippedBytes: 6200 });
  expect(gzipSync(text).length).toBeLessThanOrEqual(6200);
  expect(JSON.parse(text).notifications[0].level).toBe("error");
  expect(omissions[0].zh).toContain("142 条结果中最严重的 75 条，略去了 7 条警告、60 条提示。");
  expect(omissions.map(({ en }) => en)).toEqual([
    expect.stringContaining("75 of 142 results. Left out: 7 warnings, 60 notes."),
    expect.stringContaining("75 of 201 notifications. Left out: 126 notes."),
  ]);
});

test.each([
  ["./a b/北#/t.json", "a%20b/%E5%8C%97%23/t.json"],
  ["C:\\runs\\t.json", "file:///C:/runs/t.json"],
  ["/runs/t.json", "file:///runs/t.json"],
])("SARIF names %s as %s", async (input, uri) => {
  const [result] = JSON.parse(sarifReport(await reportOf(input), RULES)).runs[0].results;
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe(uri);
});

test.each([
  ["t.json", 7],
  ["side/s.jsonl", 1],
])("SARIF puts line 7 of %s on line %i of the input", async (file, startLine) => {
  const report = await reportOf();
  report.reports[0].findings[0].loc = { file, line: 7 };
  expect(JSON.parse(sarifReport(report, RULES)).runs[0].results[0].locations[0].physicalLocation.region).toEqual({
    startLine,
  });
});

test.each([
  [{}, "A failure B C skipped D Read error"],
  [{ failOn: "candidate", gateFailures: ["lost"] }, "A failure B failure C skipped D Baseline failure Read error"],
])("JUnit is well formed, and fails what the command fails: %j", async (changes, expected) => {
  const seen = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "testcase") seen.push(attributes.name.split(" ")[0]);
    if (["failure", "error", "skipped"].includes(name)) seen.push(name);
  });
  parser.write(whole(lintJunit)(await reportOf("t.json", changes), RULES, "en")).close();
  expect(seen.join(" ")).toBe(expected);
});

test("the page marks the cited step, keeps text as text, and tells what was not checked", async () => {
  const page = whole(lintHtml)(await reportOf(), RULES, "en");
  expect([...page.matchAll(/<tr class="marked"><td>(\d+)/g)].map(([, step]) => step)).toEqual(["5", "5"]);
  expect(page).not.toMatch(/<script|src=|https?:/);
  for (const text of ["&#60;b&#62;", "no schema", "It is cut. Export it again.", '<html lang="en">'])
    expect(page).toContain(text);
});

test("the page explains the tiers, and each rule at its finding, with code as code", async () => {
  const page = whole(lintHtml)(await reportOf(), RULES, "zh");
  expect(page).toContain("<dd>日志足以证明智能体犯了错。所在会话判为不通过。</dd>");
  expect(page).toContain("<dd>看起来有问题，需要人工判断。</dd>");
  expect(page).toMatch(/A 标题<\/h3>.*?<details class="aside" open>.*?<code>x<\/code> 的说明。/s);
  expect(page).not.toContain("`");
});
