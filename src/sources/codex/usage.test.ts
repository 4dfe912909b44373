import { expect, test } from "vitest";
import { figures, rollout, statsOf } from "../../../test/usage-support.js";

const settings = {
  type: "event_msg",
  payload: { type: "thread_settings_applied", thread_settings: { service_tier: "priority" } },
};
const search = { type: "web_search_call", status: "completed", action: { type: "search", query: "routes" } };

test.each([
  [{}, 0.004],
  [{ before: [settings] }, 0.008],
  [{ items: [search] }, 0.014],
])("with %j a call costs %d", async (more, cost) => {
  expect(figures(await statsOf({ "r.jsonl": rollout("t", "gpt-5.4", [[1000, 0, 100]], more) }))).toEqual([
    1000,
    100,
    cost,
    0,
  ]);
});

test("a call that only the running total shows is counted", async () => {
  const records = rollout("t", "gpt-5.4", [
    [1000, 0, 10],
    [2000, 0, 20],
    [4000, 0, 40],
  ]);
  const { total } = await statsOf({ "r.jsonl": records.toSpliced(5, 2) });
  expect([total.replies, total.inputTokens, total.outputTokens]).toEqual([2, 7000, 70]);
});
