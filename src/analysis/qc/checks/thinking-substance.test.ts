import { describe, expect, it } from "vitest";
import { answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";
import { thinkingSubstance } from "./thinking-substance.js";

describe.each(FORMATS)("thinking-substance in %s", (format) => {
  const run = (entries, settings = {}) => judge(thinkingSubstance, format, entries, settings);

  it.each([
    ["a".repeat(20), "warn", 20],
    ["想".repeat(20), "pass", 40],
    ["", "skip", undefined],
  ])("gives %j a %s", async (thinking, status, measured) => {
    const result = await run([ask("Fix it"), answer("Fixed.", { thinking })]);
    expect([result.status, result.metrics?.measured]).toEqual([status, measured]);
  });
});
