import { describe, expect, test } from "vitest";
import { answer, ask, judge } from "../../../../test/qc-support.js";

import { tokenUsage } from "./token-usage.js";

describe.each(["claude-code", "openclaw"])("%s", (format) => {
  test.each([false, { input: 0, output: 0, input_tokens: 0, output_tokens: 0 }])("usage %j warns", async (usage) => {
    expect(
      await judge(tokenUsage, format, [ask("Go"), answer("One."), ask("On"), answer("Two.", { usage })]),
    ).toMatchObject({
      status: "warn",
      metrics: { measured: 1, max: 0, replies: 2 },
      findings: [{ messageId: expect.stringMatching(/\.m3$/) }],
    });
  });

  test("a failed request needs none", async () => {
    const entries = [ask("Go"), answer("", { stop: "error", usage: false }), answer("Done.")];
    expect((await judge(tokenUsage, format, entries)).metrics).toEqual({ measured: 0, max: 0, replies: 1 });
  });
});

test("it skips where usage is kept for the session alone", async () => {
  expect((await judge(tokenUsage, "hermes", [ask("Go"), answer("Done.")])).status).toBe("skip");
});
