import { expect, test } from "vitest";
import { STANDARD } from "../../../test/batch-support.js";
import { readFiles } from "../../../test/support.js";
import { QUALITY_GATE } from "./aggregation.js";
import { CHECKS } from "./checks/table.js";
import { judgeSession } from "./judge.js";
import { uncheckedIn } from "./result.js";

const turn = (topic: string) => [
  { from: "human", value: `Tell me about ${topic}` },
  { from: "gpt", value: `<think>Recall it.</think>Here is what is known of ${topic}.` },
];
const files = {
  "passes.json": { conversations: ["tides", "winds", "rain"].flatMap(turn) },
  "short.json": { conversations: turn("snow") },
};

test("only fatal checks that apply count as unchecked", async () => {
  const [reading] = await readFiles(files);
  const result = judgeSession(reading, CHECKS, STANDARD);
  expect(result.checks.find(({ id }) => id === "token-usage")?.unchecked).toBe(true);
  expect(uncheckedIn(result).map(({ id }) => id)).toEqual(["model-consistency"]);
});

test("a batch counts them over the sessions that passed", async () => {
  const gate = { config: STANDARD };
  const tally = QUALITY_GATE.start(gate);
  for (const reading of await readFiles(files)) tally.add(QUALITY_GATE.factsOf(reading, gate));
  expect(tally.report()).toMatchObject({
    passed: 1,
    passedUnchecked: 1,
    topUnchecked: [{ name: "model-consistency", count: 1 }],
  });
});
