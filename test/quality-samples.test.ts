import { expect, test } from "vitest";
import { CHECKS } from "../src/analysis/qc/checks/table.js";
import { judgeSession } from "../src/analysis/qc/judge.js";
import { readPath, sample } from "./support.js";

async function judged(name: string) {
  const [reading] = await readPath(sample(`quality/${name}`));
  const { source, passed, checks } = judgeSession(reading, CHECKS, {
    schemaVersion: 1,
    preset: "standard",
    checks: {},
  });
  const violated = checks
    .filter(({ findings }) => findings.length > 0)
    .map(({ id, status, findings }) => [id, [status, ...findings.map(({ loc }) => loc.line)]]);
  return { source, passed, violated: Object.fromEntries(violated) };
}

test.each(["openclaw", "claude-code"])("the good %s sample passes without warnings", async (source) => {
  expect(await judged(`passes-${source}.jsonl`)).toEqual({ source, passed: true, violated: {} });
});

test("the bad sample violates these checks at these lines", async () => {
  expect(await judged("fails-claude-code.jsonl")).toEqual({
    source: "claude-code",
    passed: false,
    violated: {
      "tool-pairing": ["fail", 17],
      truncation: ["fail", 18],
      "model-consistency": ["fail", 15],
      "thinking-density": ["fail", 2],
      "thinking-substance": ["warn", 4],
      "thinking-signature": ["fail", 4],
      "task-closure": ["fail", 18],
      "tool-error-rate": ["fail", 8, 10, 12, 14],
      "tool-diversity": ["warn", 1],
      "repeated-calls": ["warn", 7],
      "dangerous-operations": ["warn", 15],
      "junk-input": ["fail", 1],
      "secret-leak": ["fail", 6],
    },
  });
});
