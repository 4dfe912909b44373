import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { percentage } from "../../analysis/qc/figures.js";
import { describeMetrics } from "../../reports/qc-words.js";
import { QC_FORMATS } from "./formats.js";

const HOSTILE = '<script>"&\u0000北京';
const loc = { file: "a.jsonl", line: 3 };
const catalogue = [
  { id: "rate", title: { en: "Rate", zh: "比例" }, fault: { en: "Rate too high", zh: "比例过高" } },
  { id: "usage", title: { en: "Usage", zh: "用量" } },
].map((check) => ({ ...check, severity: "fatal", about: { en: "Too high.", zh: "过高。" }, options: {} }));
const metrics = { measured: 0.42, max: 0.3, unit: "ratio" };
const findings = [{ message: { en: "It failed.", zh: "调用失败。" }, loc, quote: HOSTILE }];
const failing = { id: "rate", status: "fail", severity: "fatal", metrics, findings, more: 2 };
const warning = { ...failing, status: "warn", severity: "warning" };
const skipped = {
  id: "usage",
  status: "skip",
  severity: "warning",
  reason: { en: "Off.", zh: "未启用。" },
  findings: [],
};
const session = (input, checks, more = {}) => ({
  input,
  session: "s",
  source: "hermes",
  forced: false,
  ruleVersion: "1",
  verdict: "ok",
  loc,
  models: ["m"],
  passed: checks.every(({ status }) => status !== "fail"),
  checks,
  ...more,
});
const reportOf = (results, batch = {}) => ({
  config: { schemaVersion: 1, preset: "standard", checks: {} },
  results,
  skipped: [],
  batch: {
    total: results.length,
    passed: results.filter(({ passed }) => passed).length,
    passRate: null,
    sources: [],
    models: [],
    topFailures: [],
    topWarnings: [],
    passedUnchecked: 0,
    topUnchecked: [],
    checks: [],
    clusters: [],
    ...batch,
  },
});
const report = reportOf(
  [session("warned", [warning, skipped]), session("failed", [failing, skipped], { forced: true })],
  {
    passRate: 0.5,
    topFailures: [{ name: "rate", count: 1 }],
    checks: [{ ...warning, id: "twice" }],
    clusters: [{ quote: HOSTILE, size: 3, exact: true, members: [{ input: "a", session: "s", loc }] }],
  },
);
const render = (format, given = report, language = "en") =>
  [...QC_FORMATS[format](given, catalogue, language)].join("");

test.each([
  [metrics, "42% (at most 30%)", "42%（至多 30%）"],
  [{ measured: 0.3004, max: 0.3, unit: "ratio" }, "30.04% (at most 30%)", "30.04%（至多 30%）"],
  [{ measured: 0.3, max: 0.3, unit: "ratio" }, "30% (at most 30%)", "30%（至多 30%）"],
  [{ measured: 0.12341, max: 0.1234, unit: "ratio" }, "12.341% (at most 12.34%)", "12.341%（至多 12.34%）"],
  [{ measured: 2 / 7, min: 0.3, unit: "ratio" }, "28.6% (at least 30%)", "28.6%（至少 30%）"],
  [{ measured: 1200, min: 0, max: 2000 }, "1,200 (0 to 2,000)", "1,200（应为 0 至 2,000）"],
  [{ measured: 2, max: 0 }, "2 found (none allowed)", "2 处（应为 0）"],
  [{ measured: 1, min: 3, unit: "replies" }, "1 reply (at least 3)", "1 条回复（至少 3）"],
  [{ measured: 6, max: 3, unit: "calls" }, "6 calls (at most 3)", "6 次调用（至多 3）"],
  [{ measured: 6, max: 3, unit: "constructor" }, "6 (at most 3)", "6（至多 3）"],
  [{ measured: "low", min: "medium" }, "low (at least medium)", "low（至少 medium）"],
  [{ measured: 7.5 }, "7.5", "7.5"],
])("%j in words", (given, en, zh) => {
  expect([describeMetrics(given, "en"), describeMetrics(given, "zh")]).toEqual([en, zh]);
});

test("a pass rate is not rounded to all or none", () => {
  expect([0, 0.00001, 0.99999, 1].map(percentage)).toEqual(["0%", "0.001%", "99.999%", "100%"]);
});

test.each(Object.keys(QC_FORMATS))("%s says FORCED only of a forced source, and comes in chunks", (format) => {
  expect(render(format, report, "zh")).toContain("FORCED");
  const many = reportOf(Array.from({ length: 500 }, () => session("a", [failing])));
  expect(render(format, many)).not.toContain("FORCED");
  expect(Math.max(...[...QC_FORMATS[format](many, catalogue, "en")].map(({ length }) => length))).toBeLessThan(8000);
});

test("the JSON is the report, in one language", () => {
  const empty = reportOf([]);
  expect(JSON.parse(render("json", empty, "zh"))).toEqual({ schemaVersion: 1, ...empty });
  expect(JSON.parse(render("json", report, "zh")).results[1].checks).toEqual([
    { ...failing, findings: [{ message: "调用失败。", loc, quote: HOSTILE }] },
    { ...skipped, reason: "未启用。", metrics: {} },
  ]);
});

test("the CSV has a byte order mark, a row for each session and one for the batch", () => {
  const plain = { ...failing, findings: [{ ...findings[0], quote: "甲\n乙" }] };
  const given = reportOf([session("订单.jsonl", [plain, skipped])], { checks: [{ ...skipped, id: "twice" }] });
  expect(render("csv", given, "zh").split("\r\n")).toEqual([
    "\ufeff输入,会话,来源,模型,结果,未通过项,警告项,问题明细,未能检查,比例 (rate),用量 (usage),twice (twice)",
    '订单.jsonl,s,hermes,m,不通过,比例过高,,"[比例过高] a.jsonl:3: 调用失败。“甲 乙”\n[比例过高] 另有 2 项",,不通过：42%（至多 30%）,跳过：未启用。,',
    "整个批次,,,,,,,,,,,跳过：未启用。",
    "",
  ]);
});

test.each(["=1+1", "+1", "-1", "@A1", "＝1"])("%s is no formula in the CSV", (text) => {
  const given = reportOf([session(text, [], { session: text, models: [text] })]);
  expect(render("csv", given).split("\r\n")[1]).toBe(`'${text},'${text},hermes,'${text},pass,,,,,,`);
});

test("some of a batch's results give only their rows, and the JSON says that it is a subset", () => {
  const whole = { ...report, skipped: [{ input: "a.png", reason: "it is a picture, not a log" }] };
  const some = { ...whole, results: report.results.slice(1) };
  const firstCells = (given) =>
    render("csv", given)
      .split("\r\n")
      .slice(1, -1)
      .map((row) => row.split(",")[0]);
  expect([whole, some].map(firstCells)).toEqual([["warned", "failed", "a.png", "Whole batch"], ["failed"]]);
  expect([whole, some].map((given) => JSON.parse(render("json", given)).subset)).toEqual([undefined, true]);
});

test("the JUnit is well formed, and a warning is no failure", () => {
  const tags = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => tags.push([name, ...Object.values(attributes)].join("|")));
  parser.write(render("xml")).close();
  expect(tags.filter((tag) => !tag.startsWith("testcase"))).toEqual([
    "testsuites|trajkit qc|5|1|0|2",
    "testsuite|warned (s, hermes)|2|0|0|1",
    "system-out",
    "skipped|Off.",
    "testsuite|failed (s, hermes FORCED)|2|1|0|1",
    "failure|Rate too high: 42% (at most 30%)",
    "skipped|Off.",
    "testsuite|Whole batch|1|0|0|0",
    "system-out",
  ]);
});

test("the page puts failed sessions first, draws bars to scale and keeps input as text", () => {
  const page = render("html", report, "zh");
  expect([...page.matchAll(/"path">(\w+)</g)].map(([, input]) => input)).toEqual(["failed", "a", "warned"]);
  expect(page).toContain('<html lang="zh-Hans">');
  expect(page).toContain('<span>比例过高</span><span><i style="width: 50%">');
  expect(page).toContain("&#60;script&#62;&#34;&#38;北京");
  expect(page).not.toContain("<script");
  expect(render("html", reportOf([]))).toContain('<div class="tile quiet"><b>–</b>pass rate');
});
