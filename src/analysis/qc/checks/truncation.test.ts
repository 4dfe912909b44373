import { describe, expect, test } from "vitest";
import { answer, ask, FORMATS, judge, judgeFiles, raw, recordsIn } from "../../../../test/qc-support.js";
import { jsonl } from "../../../../test/support.js";
import { truncation } from "./truncation.js";

describe.each(FORMATS)("%s", (format) => {
  test.each([
    ["a limit", [answer("The first", { stop: "limit" })], ["The last reply stopped on the token limit."]],
    ["an error", [answer("So"), ask("And?"), answer("", { stop: "error" })], ["The last turn ended on an error."]],
    ["a limit that was continued", [answer("The first", { stop: "limit" }), ask("Go on"), answer("Done.")], []],
    ["an error that was retried", [answer("", { stop: "error" }), answer("Done.")], []],
  ])("%s", async (_, entries, messages) => {
    const { findings } = await judge(truncation, format, [ask("Explain it"), ...entries]);
    expect(findings.map(({ message }) => message.en)).toEqual(messages);
  });
});

// In a Hermes export each line is a session, so a cut line has a result of its own.
describe.each(["claude-code", "openclaw"])("%s", (format) => {
  test("a file that ends in mid-record fails, and one without its last line feed does not", async () => {
    const records = recordsIn(format, [ask("Explain it"), answer("Done.")]);
    const cut = await judgeFiles(truncation, { "run.jsonl": `${jsonl(records)}{"type":"mess` });
    expect(cut.findings.map(({ loc }) => loc.line)).toEqual([records.length + 1]);
    expect((await judgeFiles(truncation, { "run.jsonl": jsonl(records).trimEnd() })).status).toBe("pass");
  });
});

const apiError = {
  type: "assistant",
  isApiErrorMessage: true,
  message: { model: "<synthetic>", content: "API Error" },
};

test.each([
  [ask("[Request interrupted by user]"), "The last turn was interrupted.", 2],
  [raw(apiError), "The last turn ended on an error.", 3],
])("a notice after the last reply counts: %j", async (notice, en, line) => {
  const { findings } = await judge(truncation, "claude-code", [ask("Explain it"), answer("First,"), notice]);
  expect(findings).toMatchObject([{ message: { en }, loc: { line } }]);
});
