import { describe, expect, it } from "vitest";
import { act, answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";
import { minTurns } from "./min-turns.js";

describe.each(FORMATS)("min-turns in %s", (format) => {
  const run = (entries, settings = {}) => judge(minTurns, format, entries, settings);

  it.each([
    [{}, "pass", 3],
    [{ minReplies: 4 }, "fail", 3],
    [{ minTurns: 2 }, "fail", 1],
  ])("under %j gives a %s", async (settings, status, measured) => {
    expect(await run([ask("Fix it"), act("read", {}), act("edit", {}), answer("Fixed.")], settings)).toMatchObject({
      status,
      metrics: { measured },
    });
  });
});
