import { describe, expect, test } from "vitest";
import { act, answer, ask, FORMATS, judge, judgeFiles, recordsIn } from "../../../../test/qc-support.js";
import { jsonl, readFiles } from "../../../../test/support.js";
import { judgeSession } from "../judge.js";
import { parseable } from "./parseable.js";

const talk = [ask("Count the files"), answer("There are three.")];

describe.each(FORMATS)("%s", (format) => {
  test("a whole file passes", async () => {
    expect(await judge(parseable, format, talk)).toMatchObject({ status: "pass", metrics: { measured: 0, max: 0 } });
  });

  test("a BOM, CRLF and blank lines are no damage", async () => {
    const text = `\uFEFF${jsonl(recordsIn(format, talk)).replaceAll("\n", "\r\n\r\n")}`;
    expect((await judgeFiles(parseable, { "run.jsonl": text })).status).toBe("pass");
  });
});

// In a Hermes export each line is a session, so a cut line has a result of its own.
describe.each(["claude-code", "openclaw"])("%s", (format) => {
  test("a damaged record fails at its line", async () => {
    const records = recordsIn(format, talk);
    expect(await judgeFiles(parseable, { "run.jsonl": `${jsonl(records)}{"type":"mess` })).toMatchObject({
      status: "fail",
      metrics: { measured: 1 },
      findings: [{ message: { zh: "记录已损坏：在文件末尾被截断。" }, loc: { line: records.length + 1 } }],
    });
  });
});

test("an unrecognised input fails whatever the settings", async () => {
  const settings = { enabled: false, severity: "warning" };
  expect(await judgeFiles(parseable, { "run.jsonl": [{ price: 3 }, { price: 4 }] }, settings)).toMatchObject({
    status: "fail",
    findings: [{ message: { zh: expect.stringMatching(/^无法识别来源.*请用 --source ID 指定/) } }],
  });
});

test("a cut session fails, and the whole one before it passes", async () => {
  const line = jsonl(recordsIn("hermes", talk));
  const readings = await readFiles({ "run.jsonl": line + line.slice(0, 200) });
  const config = { schemaVersion: 1, preset: "standard", checks: {} } as const;
  expect(readings.map((reading) => judgeSession(reading, [parseable], config).passed)).toEqual([true, false]);
});

describe("a partial session", () => {
  const using = (tool: string) =>
    recordsIn("claude-code", [ask("Count the files"), act(tool, { prompt: "Count" }), answer("There are three.")]);
  const records = using("Glob");

  test.each([
    ["an unknown record", [...records, { type: "mood" }], "warn", /unknown type mood/, 5],
    ["a missing subagent", using("Agent"), "warn", /subagent's transcript/, 2],
    [
      "a gap before progress",
      [...records, { ...records[0], type: "progress", uuid: "p", parentUuid: "gone", message: undefined }],
      "warn",
      /^Records are missing/,
      5,
    ],
    ["a gap", records.with(3, { ...records[3], parentUuid: "gone" }), "fail", /^Records are missing/, 4],
  ])("with %s", async (_, lines, status, cause, line) => {
    expect(await judgeFiles(parseable, { "run.jsonl": lines })).toMatchObject({
      status,
      severity: status === "fail" ? "fatal" : "warning",
      findings: [{ message: { en: expect.stringMatching(cause), zh: expect.stringMatching(/记录/) }, loc: { line } }],
    });
  });
});
