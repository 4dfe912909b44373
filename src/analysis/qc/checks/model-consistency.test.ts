import { describe, expect, test } from "vitest";
import { answer, ask, judge } from "../../../../test/qc-support.js";

import { modelConsistency } from "./model-consistency.js";

const talk = (...models) => models.map((model) => [ask("Go on"), answer("Done.", { model })]);

describe.each([
  ["claude-code", "<synthetic>"],
  ["openclaw", "delivery-mirror"],
])("%s", (format, madeUp) => {
  test("a second model fails once", async () => {
    expect(await judge(modelConsistency, format, talk("claude-opus-4-5", "glm-4.6", "glm-4.6"))).toMatchObject({
      status: "fail",
      metrics: { measured: 2, max: 1 },
      findings: [{ message: { en: "The run began with claude-opus-4-5, and this reply is from glm-4.6." } }],
    });
  });

  test("other spellings and made-up replies pass", async () => {
    const entries = talk("claude-opus-4-5-20251101", "anthropic/claude-opus-4.5", "claude-opus-4-5[1m]", madeUp);
    expect(await judge(modelConsistency, format, entries)).toMatchObject({ status: "pass", metrics: { measured: 1 } });
  });
});

test("a session's one model passes", async () => {
  expect((await judge(modelConsistency, "hermes", talk("glm-4.6", "glm-4.6"))).status).toBe("pass");
});

test("it skips where no model is recorded", async () => {
  expect((await judge(modelConsistency, "claude-code", talk(null))).status).toBe("skip");
});
