import { describe, expect, test } from "vitest";
import { answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";

import { modelAllowlist } from "./model-allowlist.js";

describe.each(FORMATS)("%s", (format) => {
  test.each([
    ["claude-opus-4-5", [], "skip"],
    ["claude-opus-4-5", ["gpt-*", "Claude-Opus-*"], "pass"],
    ["claude-sonnet-4-5", ["claude-opus-*"], "fail"],
    ["us.anthropic.claude-opus-4-5-20251101-v1:0", ["claude-opus-4.5"], "pass"],
    ["claude-opus-4-5-20251101[1m]", ["claude-opus-4-5-20251101"], "pass"],
    ["gpt-4o-2024-05-13", ["gpt-4o-2024-08-06"], "fail"],
    ["gpt-4o-mini", ["gpt-4o"], "fail"],
    ["gpt-5.4", ["gpt-5.*"], "pass"],
    ["openai/gpt-4o", ["anthropic/*"], "fail"],
    ["claude-opus-4-5", ["*opus*5"], "pass"],
    ["claude-opus-4-5", ["*sonnet*"], "fail"],
  ])("%s under %j: %s", async (model, models, status) => {
    expect((await judge(modelAllowlist, format, [ask("Go"), answer("Done.", { model })], { models })).status).toBe(
      status,
    );
  });
});
