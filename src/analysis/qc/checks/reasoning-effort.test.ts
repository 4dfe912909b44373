import { describe, expect, test } from "vitest";
import { answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";

import { reasoningEffort } from "./reasoning-effort.js";

const talk = (...efforts) => efforts.map((effort) => [ask("Go on"), answer("Done.", { effort })]);

describe.each(FORMATS)("%s", (format) => {
  test.each([
    ["low", "medium", "warn"],
    ["off", "medium", "warn"],
    ["off", "none", "pass"],
    ["medium", "medium", "pass"],
    ["XHigh", "high", "pass"],
    ["adaptive", "high", "skip"],
    [undefined, "high", "skip"],
  ])("%s against %s: %s", async (effort, minimum, status) => {
    expect((await judge(reasoningEffort, format, talk(effort), { minimum })).status).toBe(status);
  });
});

test("each stretch of low effort is one finding", async () => {
  const { metrics, findings } = await judge(
    reasoningEffort,
    "claude-code",
    talk("high", "low", "low", "high", "minimal"),
  );
  expect(metrics).toEqual({ measured: "minimal", min: "medium" });
  expect(findings.map(({ loc }) => loc.line)).toEqual([4, 10]);
});
