import { describe, expect, it } from "vitest";
import { answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";
import { shortReplies } from "./short-replies.js";

describe.each(FORMATS)("short-replies in %s", (format) => {
  const run = (entries, settings = {}) => judge(shortReplies, format, entries, settings);

  it.each([
    ["Done.", "warn", 1],
    ["端口已经改好并通过测试", "pass", 0],
  ])("gives %j a %s", async (text, status, measured) => {
    expect(await run([ask("Fix it"), answer(text)])).toMatchObject({ status, metrics: { measured } });
  });
});
