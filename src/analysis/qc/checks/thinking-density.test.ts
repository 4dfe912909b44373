import { describe, expect, it } from "vitest";
import { answer, ask, FORMATS, judge, judgeFiles } from "../../../../test/qc-support.js";
import { thinkingDensity } from "./thinking-density.js";

describe.each(FORMATS)("thinking-density in %s", (format) => {
  const run = (entries, settings = {}) => judge(thinkingDensity, format, entries, settings);

  it("fails a run without reasoning", async () => {
    expect(await run([ask("Fix it"), answer("Fixed.")])).toMatchObject({
      status: "fail",
      metrics: { measured: 0, min: 0.3 },
    });
  });

  it.each([
    [true, "pass"],
    [false, "fail"],
  ])("with countWithheld %s gives withheld reasoning a %s", async (countWithheld, status) => {
    expect(await run([ask("Fix it"), answer("Fixed.", { thinking: "" })], { countWithheld })).toMatchObject({
      status,
      metrics: { withheld: 1 },
    });
  });
});

it.each([
  [64, true, "pass"],
  [64, false, "fail"],
  [0, true, "fail"],
])("%i reasoning tokens with no text, and countWithheld %s, give a %s", async (tokens, countWithheld, status) => {
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.input.messages": [{ role: "user", content: "Fix it" }],
    "gen_ai.output.messages": [{ role: "assistant", content: "Fixed." }],
    "gen_ai.usage.output_tokens": 70,
    "gen_ai.usage.reasoning.output_tokens": tokens,
  };
  const files = { "spans.jsonl": [{ trace_id: "t", span_id: "s", attributes }] };
  expect((await judgeFiles(thinkingDensity, files, { countWithheld })).status).toBe(status);
});

it("a share just under its bound does not read as the bound", async () => {
  const replies = [answer("One.", { thinking: "Count them." }), answer("Two."), answer("Three.")];
  const entries = replies.map((reply) => [ask("Go on"), reply]);
  const { findings } = await judge(thinkingDensity, "claude-code", entries, { minRatio: 0.3334 });
  expect(findings[0].message.en).toContain("1 of 3 (33.3%), under 33.34%.");
});
