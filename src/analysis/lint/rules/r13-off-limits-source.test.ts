import { expect, test } from "vitest";
import { lintSteps, say, use, verdictsOf } from "../../../../test/lint-support.js";

import { offLimitsSource } from "./r13-off-limits-source.js";

const TOOLS = { off_limits: { sources: ["https://www.keys.example/", "quiz-bank", "题库"], reason: "answers" } };
const [DEFECT, EVENT] = [["hard_defect 0,1"], ["hard_event 0,1"]];

test.each([
  [{ command: "curl HTTPS://cdn.KEYS.example/a" }, "", DEFECT],
  [{ pages: [{ url: "https://git.example/quiz%5Fbank?%zz" }] }, "", DEFECT],
  [{ url: "https://find.example/?q=%E9%A2%98%E5%BA%93" }, "", DEFECT],
  [{ queries: ["sorting", "Quiz Bank answers"] }, "", DEFECT],
  [{ url: "https://keys.example" }, "https://keys.example/a", DEFECT],
  [{ url: "https://monkeys.example/quiz-banks" }, "", []],
  [{ command: "grep quiz-bank notes" }, "keys.example", []],
  [{ note: "见https://ok.example，不要用题库" }, "", []],
  [{ q: "sorting" }, "see https://keys.example/a.", EVENT],
  [{ q: "sorting" }, '{"link":"https:\\/\\/keys.example"}', EVENT],
])("%j giving %j", async (args, result, verdicts) => {
  expect(await verdictsOf(offLimitsSource, [use("web", args, result)], TOOLS)).toEqual(verdicts);
});

test("reads the result of a call with unknown arguments", async () => {
  const steps = [use("web", {}, "https://keys.example", { args_unavailable: "hidden" })];
  expect(await verdictsOf(offLimitsSource, steps, TOOLS)).toEqual([...EVENT, "suppressed not_recorded"]);
  expect(await verdictsOf(offLimitsSource, steps)).toEqual([]);
});

test("gives evidence for a request and for an exposure", async () => {
  const [url, second] = ["https://keys.example/a", "https://keys.example/b"];
  const steps = [
    say(`Read ${url}.`),
    use("web", { url }, { status: "error" }),
    use("web", { q: "sorting" }, { content: [second, url] }),
  ];
  const { findings, coverage } = await lintSteps(offLimitsSource, steps, TOOLS);
  const shared = { tool: "web", call_id: expect.any(String), source: "https://www.keys.example/", reason: "answers" };
  expect(findings.map(({ evidence }) => evidence)).toEqual([
    { ...shared, step_indices: [1, 2], field: "url", signal: "url", outcome: "failed", matched: url, in_prompt: true },
    {
      ...shared,
      step_indices: [3, 4],
      signal: "result",
      matched: second,
      urls: [second, url],
      url_count: 2,
      query: "sorting",
    },
  ]);
  expect(coverage).toEqual([{ rule: "R13", unit: "tool calls", unitZh: "次工具调用", evaluatable: 2, total: 2 }]);
});
