import { expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../test/support.js";

const says = (role, meta?) => ({ type: "message", role, content: role, meta });

test("each role has its author, and a reply its model, counts and duration", async () => {
  const meta = { model: "m", tokens_in: 9, tokens_out: 2, duration_ms: 40 };
  const { model } = await readOne({ "a.json": { steps: [says("system"), says("user"), says("assistant", meta)] } });
  expect(outline(model)).toEqual(["system: system", "human: user", "model: assistant"]);
  expect(model.trajectories[0].messages[2]).toMatchObject({
    model: "m",
    usage: { inputTokens: 9, outputTokens: 2 },
    durationMs: 40,
  });
});

test.each([
  [1767225600, "2026-01-01T00:00:00.000Z"],
  [1767225600250, "2026-01-01T00:00:00.250Z"],
  [12.5, undefined],
])("the time %d is %s", async (timestamp, expected) => {
  const { model } = await readOne({ "a.json": { steps: [says("user", { timestamp })] } });
  expect(model.trajectories[0].messages[0].timestamp).toBe(expected);
});

test("a step that is no object, and a trace without steps, reach the ledger", async () => {
  const readings = await readFiles({ "a.jsonl": [{ steps: ["hello", says("user")] }, { run_id: "b" }] });
  expect(readings.map(({ inspection }) => inspection.ledger)).toMatchObject([{ unknown: 1 }, { damaged: 1 }]);
});
