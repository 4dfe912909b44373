import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { act, answer, ask, recordsIn } from "./qc-support.js";
import { folderWith, jsonl, ROOT, trajkit, zipWith } from "./support.js";

const KEY = ["ghp", "T4mW9qLc2Xv8Rb5Nk7Hd1Zs6Fy3Ja0PeGu5C"].join("_");

/** None of them thinks. */
function story(task, said = "It is done, and the tests pass.") {
  const steps = [act("Read", { file_path: `${task}.py` }), act("Bash", { command: "pytest" })];
  return jsonl(recordsIn("openclaw", [ask(task), steps, answer(said)]));
}

const forecast = (city) =>
  story(`Look up tomorrow's weather in ${city}, and suggest three museums for a family with children.`);

const DELIVERY = {
  "第一批/泄露.jsonl": story("Deploy the billing service.", `It is up, and I used ${KEY}.`),
  "第一批/天气一.jsonl": forecast("Lima"),
  "第一批/天气二.jsonl": forecast("Oslo"),
  "第一批/改名.jsonl": story("Rename the price column."),
  "补交/改名 (2).jsonl": story("Rename the price column."),
  "补交/杂项.json": '{"colour": "blue"}',
  "补交/照片.png": "not read",
};

const textOf = (html) => html.replace(/<style>.*<\/style>/s, "").replace(/<[^>]*>/g, "");
const rowOf = (html, path) => textOf(html.split("<tr>").find((row) => row.includes(`"path">${path}<`)));

function judge(cwd, args, command = "qc") {
  const suffixes = ["html", "csv", "xml", "json"];
  const { stdout } = trajkit([command, ...args, ...suffixes.flatMap((suffix) => ["--report", `r.${suffix}`])], { cwd });
  const [html, csv, xml, json] = suffixes.map((suffix) => readFileSync(join(cwd, `r.${suffix}`), "utf8"));
  return { stdout, html, csv, xml, json: JSON.parse(json) };
}

describe("a delivery, judged in Chinese", () => {
  async function received() {
    const cwd = folderWith({ "收件箱/甲方.zip": await zipWith(DELIVERY) });
    return { cwd, zip: join(cwd, "收件箱/甲方.zip") };
  }

  let reports: ReturnType<typeof judge>;
  beforeEach(async () => {
    const { cwd, zip } = await received();
    reports ??= judge(cwd, [zip, "--lang", "zh", "--quiet"]);
  });

  test("a leaked key is a fault in each format", () => {
    const { stdout, html, csv, xml } = reports;
    expect(stdout).toMatch(/泄露\.jsonl .*secret-leak（密钥泄露）/);
    expect(rowOf(html, "第一批/泄露.jsonl")).toMatch(/[^无]密钥泄露 1 处（应为 0）第 \d+ 行 消息中含有服务商密钥/);
    expect(csv).toContain("[密钥泄露] ");
    expect(xml).toContain('name="secret-leak"><failure message="密钥泄露：1 处（应为 0）">');
  });

  test("the summary names the check that fails most of it", () => {
    const { stdout, html, json } = reports;
    for (const text of [stdout, textOf(html)])
      expect(text).toMatch(/6 条中有 5 条“带思考的回复过少”。其中 3 条仅因这一项不通过。\s?.*--skip thinking-density/);
    expect(json.batch.commonFailures).toEqual([
      { id: "thinking-density", count: 5, alone: 3, nextStep: expect.stringContaining("--skip thinking-density") },
    ]);
  });

  test("a copy names its original, and a member of a cluster its number", () => {
    const { stdout, html, csv, xml } = reports;
    expect(rowOf(html, "补交/改名 (2).jsonl")).toContain("是 第一批/改名.jsonl 的副本");
    expect(stdout).toMatch(/改名 \(2\)\.jsonl .*原件：.*第一批\/改名\.jsonl/);
    const row = csv.split("\r\n").find((line) => line.includes("天气二.jsonl,"));
    const suite = xml.split("<testsuite ").find((each) => each.includes("天气二.jsonl ("));
    const line = stdout.split("\n").find((each) => each.includes("天气二"));
    for (const text of [rowOf(html, "第一批/天气二.jsonl"), row, suite, line]) expect(text).toMatch(/第 \d 组/);
  });

  test("the page names the batch and its criteria, and nothing of where it was put", () => {
    const { html } = reports;
    expect(html).toContain("<h1>甲方.zip</h1>");
    for (const words of ["接收 0 条，退回 6 条", "错误率上限：30%", "未识别1", "补交/照片.png是图片"])
      expect(textOf(html)).toContain(words);
    expect(html).not.toMatch(/收件箱|zip!|`|<script|<details/);
    const ids = [...html.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
    expect([...html.matchAll(/href="#([^"]+)"/g)].filter(([, id]) => !ids.includes(id))).toEqual([]);
  });

  test("the page is the same from another folder, and from shards", async () => {
    const { cwd, zip } = await received();
    expect(judge(join(cwd, "收件箱"), ["甲方.zip", "--lang", "zh"]).html).toBe(reports.html);
    for (const shard of [1, 2]) trajkit(["qc", zip, "--shard", `${shard}/2`, "--partial", `${shard}.jsonl`], { cwd });
    expect(judge(cwd, ["2.jsonl", "1.jsonl", "--lang", "zh"], "merge").html).toBe(reports.html);
  });
});

test("a pass says in each format which fatal checks could not run", () => {
  const args = [join(ROOT, "samples/cursor"), "--preset", "loose", "--lang", "en", "--quiet"];
  const { stdout, html, csv, xml, json } = judge(folderWith({}), args);
  const passed = json.results.find((result) => result.passed);
  expect(passed.unchecked).toContain("tool-pairing");
  expect(stdout).toMatch(/^● pass .* not checked: tool-pairing/m);
  for (const text of [stdout, html]) expect(text).toContain("passed with fatal checks that could not run");
  expect(textOf(html)).toContain("Not checked: Tool pairing");
  expect(csv).toContain("not checked: The source keeps no tool results.");
  expect(xml).toContain('<skipped message="Not checked: The source keeps no tool results.">');
});

test("a batch's name stays text, in the printed footer too", () => {
  const cwd = folderWith({ "a'&{};b/run.jsonl": story("Sort the list.") });
  const { html } = judge(cwd, ["a'&{};b", "--lang", "en"]);
  expect(html).toContain("<h1>a&#39;&#38;{};b</h1>");
  expect(html).toContain(String.raw`content: "\61\27\26\7b\7d\3b\62\20`);
});
