import { describe, expect, test } from "vitest";
import { act, answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";

import { consecutiveRoles } from "./consecutive-roles.js";

const times = (length, make) => Array.from({ length }, (_, index) => make(`Step ${index}`));

describe.each(FORMATS)("%s", (format) => {
  test.each([
    ["three prompts", [times(3, ask), answer("Done.")], 3, []],
    ["four prompts", [times(4, ask), answer("Done.")], 4, ["4 human messages follow each other unanswered."]],
    ["four replies", [ask("Go"), times(4, answer)], 4, ["4 replies follow each other with nothing between."]],
    ["replies with results between", [ask("Go"), times(5, (path) => act("read", { path })), answer("Done.")], 1, []],
    ["failed requests", [ask("Go"), times(4, () => answer("", { stop: "error" })), answer("Done.")], 1, []],
  ])("%s", async (_, entries, measured, messages) => {
    const { metrics, findings } = await judge(consecutiveRoles, format, entries);
    expect(metrics).toEqual({ measured, max: 3, unit: "messages" });
    expect(findings.map(({ message }) => message.en)).toEqual(messages);
  });
});

test("injected text is no human message", async () => {
  const reminders = times(4, (text) => ask(`<system-reminder>${text}</system-reminder>`));
  expect(
    (await judge(consecutiveRoles, "claude-code", [ask("Go"), reminders, answer("Done.")])).metrics?.measured,
  ).toBe(1);
});
