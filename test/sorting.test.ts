// qc --accepted and --returned.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { qc } from "../src/index.js";
import { chat, parquetWith } from "./container-support.js";
import { filesUnder, folderWith, jsonl, sample, trajkit, zipWith } from "./support.js";

const LENIENT = { preset: "loose", checks: { "thinking-density": { enabled: false } } };
const GOOD = [
  "Explain what a leap year is.",
  "Translate this menu into French.",
  "List the planets by their size.",
].map(chat);
const JUNK = [chat("asdf"), chat("1111")];

const treeOf = (folder: string) =>
  Object.fromEntries(
    filesUnder(folder).map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
const namesIn = (folder: string) => Object.keys(treeOf(folder));
const rowsIn = (path: string) => parse(readFileSync(path), { bom: true, columns: true });

async function sorted(paths: string | string[], options = {}, out = folderWith()) {
  const [accepted, returned] = [join(out, "ok"), join(out, "back")];
  const outcome = await qc(paths, { config: LENIENT, accepted, returned, ...options });
  return { ...outcome, accepted, returned, out };
}

test("each run's file goes to its folder unchanged, and the reasons lie beside the returned ones", () => {
  const [good, bad] = [`\ufeff${JSON.stringify(GOOD[0], null, 2)}\r\n`, JSON.stringify(JUNK[0])];
  const cwd = folderWith({ "in/甲/a.json": good, "in/乙/a.json": bad, "in/notes.md": "# Notes", "qc.json": LENIENT });
  const flags = ["--config", "qc.json", "--accepted", "ok", "--returned", "back", "--lang", "zh", "--quiet"];
  const { code, stdout } = trajkit(["qc", join(cwd, "in"), ...flags], { cwd });
  expect(code).toBe(1);
  expect(stdout).toContain("已将 1 条接收的轨迹复制到 ok。");
  expect(treeOf(join(cwd, "ok"))).toEqual({ "甲/a.json": good });
  expect(treeOf(join(cwd, "back"))).toEqual({ "乙/a.json": bad, "reasons.csv": expect.not.stringContaining(cwd) });
  expect(rowsIn(join(cwd, "back/reasons.csv"))).toMatchObject([
    { 文件: "乙/a.json", 交付位置: "乙/a.json", 检查项: "junk-input", 问题明细: expect.stringContaining("asdf") },
  ]);
});

test("a run keeps its subagents, and what is named after it", async () => {
  const tree = treeOf(sample("claude-code/session"));
  const stem = Object.keys(tree)[0].replace(/[./].*/, "");
  const files = { ...tree, [`${stem}/tool-results/long.txt`]: "A long result." };
  const { accepted, returned } = await sorted(folderWith({ ...files, "junk.json": JUNK[0] }));
  expect(Object.keys(tree).some((name) => name.includes("subagents/"))).toBe(true);
  expect(treeOf(accepted)).toEqual(files);
  expect(namesIn(returned)).toEqual(["junk.json", "reasons.csv"]);
});

test("lines are split with their bytes, also damaged and re-indented ones", async () => {
  const lines = [
    `${JSON.stringify(GOOD[0]).replace("{", '{"id": 12345678901234567890, "score": 1.0, ')}\r\n\n`,
    '{"messages":[{"role":"us\n',
    `${JSON.stringify(GOOD[1], null, 2)}\n`,
    `${JSON.stringify(JUNK[0])}\n`,
    JSON.stringify(GOOD[2]),
  ];
  const { accepted, returned } = await sorted(folderWith({ "rows.jsonl": lines.join("") }));
  expect(treeOf(accepted)).toEqual({ "rows.jsonl": lines[0] + lines[2] + lines[4] });
  expect(treeOf(returned)["rows.jsonl"]).toBe(lines[1] + lines[3]);
  expect(rowsIn(join(returned, "reasons.csv")).map((row) => [row["Delivered as"], row.Check])).toEqual([
    ["rows.jsonl line 3", "parseable"],
    ["rows.jsonl line 16", "junk-input"],
  ]);
});

test("a line with an accepted and a returned run is never accepted", async () => {
  const glued = `${JSON.stringify(GOOD[1])}${JSON.stringify(JUNK[0])}\n`;
  const { accepted, returned } = await sorted(folderWith({ "rows.jsonl": jsonl([GOOD[0], GOOD[2]]) + glued }));
  expect(treeOf(accepted)["rows.jsonl"]).toBe(jsonl([GOOD[0], GOOD[2]]));
  expect(treeOf(returned)["rows.jsonl"]).toBe(glued);
});

const MIXED = [JUNK[0], GOOD[0], JUNK[1], GOOD[1]];
const [KEPT, SENT_BACK] = [GOOD.slice(0, 2), JUNK];

test.each([
  ["rows.json", "rows.json", (rows) => `${JSON.stringify(rows, null, 2)}\n`],
  ["rows.JSON", "rows.JSON", (rows) => JSON.stringify(rows)],
  ["rows.jsonl.gz", "rows.jsonl", jsonl, gzipSync(jsonl(MIXED))],
  ["rows.jsonl", "rows.jsonl", jsonl, Buffer.from(`\ufeff${jsonl(MIXED)}`, "utf16le")],
  ["rows.parquet", "rows.jsonl", jsonl, parquetWith(MIXED)],
])("the rows of %s are split", async (name, written, text, stored = text(MIXED)) => {
  const { accepted, returned } = await sorted(folderWith({ [name]: stored }));
  expect(treeOf(accepted)).toEqual({ [written]: text(KEPT) });
  expect(treeOf(returned)[written]).toBe(text(SENT_BACK));
});

test("a list inside a document keeps what is around it", async () => {
  const document = JSON.parse(readFileSync(sample("tau2/results.json"), "utf8"));
  const [first, second] = document.simulations;
  second.messages.splice(
    second.messages.findIndex(({ role }) => role === "tool"),
    1,
  );
  const only = (...simulations) => JSON.stringify({ ...document, simulations }, null, 2);
  const config = { ...LENIENT, checks: { ...LENIENT.checks, "task-closure": { enabled: false } } };
  const { accepted, returned } = await sorted(folderWith({ "results.json": only(first, second) }), { config });
  expect([accepted, returned].map((folder) => treeOf(folder)["results.json"])).toEqual([only(first), only(second)]);
});

test("a store with both verdicts is listed, and not copied", async () => {
  const path = sample("openai/agents-sdk.db");
  const config = { ...LENIENT, checks: { ...LENIENT.checks, "min-turns": { minReplies: 2 } } };
  const { accepted, returned, results, sorted: folders } = await sorted(path, { config });
  expect(results.map(({ passed }) => passed)).toEqual([true, false]);
  expect([namesIn(accepted), namesIn(returned)]).toEqual([["accepted.csv"], ["reasons.csv"]]);
  expect(rowsIn(join(accepted, "accepted.csv"))).toMatchObject([{ File: "", Session: results[0].session }]);
  expect(rowsIn(join(returned, "reasons.csv"))).toMatchObject([{ File: "", Session: results[1].session }]);
  expect(folders).toMatchObject([
    { runs: 1, onlyListed: 1 },
    { runs: 1, onlyListed: 1 },
  ]);
});

test("an archive becomes a folder, no name leads out of it or is given twice, and a corrupt one is returned", async () => {
  const [a, b, c] = GOOD.map((run) => JSON.stringify(run));
  const zip = await zipWith({
    "x/a.json": a,
    "X/A.json": b,
    "../../up.json": c,
    "reasons.csv": JSON.stringify(JUNK[0]),
  });
  const alone = await sorted(join(folderWith({ "week.zip": zip }), "week.zip"));
  expect(treeOf(alone.accepted)).toEqual({ "X/A.json": b, "x (2)/a.json": a, "up.json": c });
  expect(namesIn(alone.returned)).toEqual(["reasons (2).csv", "reasons.csv"]);
  const both = await sorted(folderWith({ "week.zip": zip, "cut.zip": zip.subarray(0, 200) }));
  expect(namesIn(both.accepted)).toContain("week/up.json");
  expect(namesIn(both.returned)).toEqual(["cut.zip", "reasons.csv", "week/reasons.csv"]);
});

test("files of one name from several paths stay apart", async () => {
  const folder = folderWith({ "a/run.json": GOOD[0], "b/run.json": GOOD[1] });
  const { accepted } = await sorted([join(folder, "a/run.json"), join(folder, "b")]);
  expect(namesIn(accepted)).toEqual(["a/run.json", "b/run.json"]);
});

test("a copy of a run is returned, and its original accepted", async () => {
  const run = readFileSync(sample("quality/passes-claude-code.jsonl"));
  const { accepted, returned } = await sorted(folderWith({ "a.jsonl": run, "b.jsonl": run }));
  expect([namesIn(accepted), namesIn(returned)]).toEqual([["a.jsonl"], ["b.jsonl", "reasons.csv"]]);
});

test("judging again moves the runs whose verdict changed", async () => {
  const batch = folderWith({ "rows.jsonl": MIXED, "list.json": [GOOD[2], chat("test")], "sub/one.json": chat("测试") });
  const { out, accepted, returned } = await sorted(batch);
  const first = treeOf(out);
  await sorted(batch, { config: { ...LENIENT, checks: { ...LENIENT.checks, "junk-input": { enabled: false } } } }, out);
  expect(treeOf(accepted)).toEqual(treeOf(batch));
  expect([namesIn(returned), existsSync(join(returned, "sub"))]).toEqual([["reasons.csv"], false]);
  await sorted(batch, {}, out);
  expect(treeOf(out)).toEqual(first);
});

test.each([
  ["another batch's run of the same name", "ok/rows.jsonl", jsonl([GOOD[2]])],
  ["a file of the user's", "back/notes.txt", "Call the supplier."],
  ["a list that was edited", "back/reasons.csv", "File,Delivered as,Session,Source,Note"],
])("%s is never replaced, and nothing else changes", async (_, name, content) => {
  const batch = folderWith({ "rows.jsonl": MIXED });
  const { out } = await sorted(batch);
  writeFileSync(join(out, name), content);
  const before = treeOf(out);
  await expect(sorted(batch, { config: undefined }, out)).rejects.toThrow(`which holds ${name.split("/")[1]}`);
  expect(treeOf(out)).toEqual(before);
});

test.each([
  [["--accepted", "in/ok"], "overlap"],
  [["--accepted", "."], "overlap"],
  [["--accepted", "out", "--returned", "out/back"], "overlap"],
  [["--returned", "qc.json"], "not a folder"],
  [["--accepted", "ok", "--session", "1"], "Leave out --session"],
  [["--accepted", "ok", "--shard", "1/2", "--partial", "p.jsonl"], "--shard"],
])("%j is refused before the run", (flags, message) => {
  const cwd = folderWith({ "in/a.json": GOOD[0], "qc.json": LENIENT });
  expect(trajkit(["qc", "in", ...flags], { cwd })).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
  expect(namesIn(cwd)).toEqual(["in/a.json", "qc.json"]);
});

test("standard input is sorted too, with a report beside the reasons", () => {
  const cwd = folderWith({ "qc.json": LENIENT });
  const args = ["qc", "-", "--config", "qc.json", "--returned", "back", "--report", "back/report.html"];
  for (const _ of [1, 2]) expect(trajkit(args, { cwd, input: jsonl(MIXED) }).code).toBe(1);
  expect(treeOf(join(cwd, "back"))).toMatchObject({ "standard-input": jsonl(JUNK), "report.html": expect.any(String) });
});
