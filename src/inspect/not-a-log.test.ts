import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, newStream, readFiles, readPath, sample, zipWith } from "../../test/support.js";
import { reasonIn, reasonOf } from "../input/skips.js";

const LOG = readFileSync(sample("claude-code/stream.jsonl"));
const bytes = (hex) => Buffer.from(hex, "hex");
const WORKBOOK = await zipWith({ "[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<workbook/>" });
const PICTURE = bytes("89504e470d0a1a0a0000000d");

/** What becomes of a file beside a log. */
async function fateOf(name, content, options = {}) {
  const skips = [];
  const readings = await readFiles(
    { "0.jsonl": newStream(), [name]: content },
    { ...options, onSkip: ({ reason }) => skips.push(reason) },
  );
  return [...readings.slice(1).map(({ inspection }) => inspection.verdict), ...skips];
}

test.each([
  ["清单.XLSX", WORKBOOK, "workbook"],
  ["list.xls", bytes("d0cf11e0a1b11ae10000"), "workbook"],
  ["list.csv", "file,task\na.jsonl,tides\n", "workbook"],
  ["说明.docx", await zipWith({ "word/document.xml": "<document/>" }), "document"],
  [
    "notes.odt",
    await zipWith({ mimetype: "application/vnd.oasis.opendocument.text", "content.xml": "<x/>" }),
    "document",
  ],
  ["renamed", WORKBOOK, "document"],
  ["scan", "%PDF-1.7\n", "document"],
  ["README.md", '[![badge](a.svg)](b)\n\nA row:\n{"id": 1}\n', "document"],
  ["说明.txt", bytes("b3b1cfab"), "document"],
  ["empty.txt", "", "document"],
  ["SHA256SUMS", "00  a.jsonl\n", "document"],
  ["shot.png", PICTURE, "picture"],
  ["shot", PICTURE, "picture"],
  ["demo.mp4", bytes("00000018"), "recording"],
  ["pack.py", "print(1)\n", "script"],
  ["manifest.json", '{"files": 2, "trajectories": [{"file": "0.jsonl", "messages": 12}]}', "paperwork"],
  ["Batch-7_Index_2026-03-01.jsonl", '{"file":"0.jsonl"}\n{"file":"1.jsonl"}\n', "paperwork"],
  ["tools.json", '{"tools":[{"name":"ask","parameters":{"properties":{"role":{"type":"string"}}}}]}', "paperwork"],
  ["交付清单.yaml", "批次: 7\n文件:\n  - 0.jsonl\n", "paperwork"],
  ["checksums", `${"0f".repeat(32)} *0.jsonl\r\n`, "paperwork"],
  ["~$list.xlsx", "lock", "metadata"],
  [".gitattributes", "* text\n", "metadata"],
])("%s is skipped", async (name, content, reason) => {
  expect(await fateOf(name, content)).toEqual([reasonOf(reason)]);
  expect(await fateOf(name, content, { source: "claude-code" })).toEqual([reasonOf(reason)]);
  expect(await fateOf("in.zip", await zipWith({ [name]: content }))).toEqual([reasonOf(reason)]);
});

test.each([
  ["run.log", "step 1: started\n"],
  ["run", "step 1: started\n"],
  ["build.log", "PKG step 1: started\n"],
  ["keyed.jsonl", [{ session_key: "k", said: "Hello" }]],
  ["empty.jsonl", ""],
  ["runs.json", { files: 2 }],
  ["manifest.json", { files: 2, log: { turns: [{ said: "Hello" }] } }],
  ["index.jsonl", [{ id: 1 }, { id: 2, response: "At six." }]],
  ["manifest.json", '{"files": ['],
  ["checksums", "step 1: started\n"],
  ["run.txt", '{"speaker":"me"}\n{"speaker":"it"}\n'],
  ["banner.txt", 'Starting\n{"speaker":"me"}\n{"speaker":"it"}\n'],
  ["cut.png", '{"messages": [{"role": "us'],
  ["talk.md", "# Tides\n\n## User\n\nWhen?\n\n## Assistant\n\nAt six.\n"],
  ["对话.txt", "用户：几点？\n助手：六点。\n"],
  ["rows.csv", 'id,messages\n1,"[{""role"": ""user""}]"\n'],
  ["data.bin", bytes("00010203")],
])("%s could be a log, and fails", async (name, content) => expect(await fateOf(name, content)).toEqual(["rejected"]));

test("a log is read under the name of a document", async () => {
  expect(await fateOf("run.pdf", LOG)).toEqual(["ok"]);
  expect(await fateOf("runs.xlsx", await zipWith({ LOG }))).toEqual(["ok"]);
});

test("a document that is named is rejected as what it is", async () => {
  const readings = await readPath(join(folderWith({ "a.xlsx": WORKBOOK }), "a.xlsx"));
  expect(readings.map(({ inspection }) => inspection.reasons[0].message)).toEqual(["It is a workbook, not a log."]);
});

test("a reason is translated with its detail", () => {
  const inChinese = (reason) => reasonIn({ input: "a", reason }, "zh");
  expect(
    [reasonOf("emptySession", "s-1"), reasonOf("emptyUnnamed"), reasonOf("linked", "$& {}"), "other"].map(inChinese),
  ).toEqual(["会话 s-1 为空", "其中一个会话为空", "是指向 $& {} 的链接，不重复读取", "other"]);
});
