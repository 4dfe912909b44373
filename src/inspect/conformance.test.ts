import { expect, test } from "vitest";
import { readOne, sample } from "../../test/support.js";
import { CLASSES, edgesOf } from "../model/metamodel.js";
import { checkConformance, INVARIANTS } from "./conformance.js";

const partOf = (trajectory, type, index = 0) =>
  trajectory.messages.flatMap(({ parts }) => parts).filter(({ partType }) => partType === type)[index];

/** Each breaks the model in a way that only its invariant sees. `main` and `child` are the two trajectories. */
const BREAKS = {
  I0: ({ model }) => Object.assign(model, { trajectories: [], agents: [], sessions: [] }),
  I1: ({ main }) => Object.assign(main.messages[0], { role: "narrator" }),
  I2: ({ main, child }) => Object.assign(child.steps[0], { id: main.steps[0].id }),
  I3: ({ model }) => model.agents[1].trajectories.push("main"),
  I4: ({ main }) => Object.assign(main.subagentLinks[0], { call: "nowhere" }),
  I5: ({ main }) => Object.assign(main.messages[2], { seq: 1 }),
  I6: ({ main }) => Object.assign(main.messages[0].parts[0], { partType: "reasoning" }),
  I7: ({ main }) => Object.assign(main.messages[2], { author: "human" }),
  I8: ({ main }) => {
    const [first, second] = [partOf(main, "tool_result"), partOf(main, "tool_result", 1)];
    [first.call, second.call] = [second.call, first.call];
  },
  I9: ({ main }) => Object.assign(partOf(main, "tool_result", 1), { call: partOf(main, "tool_use").id }),
  I10: ({ main }) => main.messages[2].parts.push({ ...partOf(main, "tool_result"), id: "extra", call: undefined }),
  I11: ({ main }) => Object.assign(partOf(main, "tool_use", 1), { callId: partOf(main, "tool_use").callId }),
  I12: ({ main }) => Object.assign(main.turns[0], { lastSeq: 99 }),
  I13: ({ main }) => main.steps.pop(),
  I14: ({ main }) => main.compactionRecords.push({ id: "c", atSeq: 99, loc: main.loc }),
  I15: ({ main }) => main.contextEpochs.push({ id: "e", baseline: "summary", baselineSeq: 0, loc: main.loc }),
  I16: ({ main, child }) => child.subagentLinks.push({ ...main.subagentLinks[0], id: "back", child: "main" }),
  I17: ({ model, main: { loc } }) => {
    const record = { kind: "R1", label: "x", evidenceGrade: "candidate", evidence: ["nowhere"], loc };
    model.reports.push({ id: "r", kind: "lint", loc, records: [record] });
  },
  I18: ({ model }) => model.ledger.total++,
  I19: ({ main }) => Object.assign(main.messages[1].usage, { cacheReadTokens: 10 ** 6 }),
};

test("there are 13 classes, 8 containment edges and 20 invariants", () => {
  expect(Object.keys(CLASSES)).toHaveLength(13);
  expect(Object.values(CLASSES).flatMap((declared) => edgesOf(declared, "struct"))).toHaveLength(8);
  expect(INVARIANTS.map(({ id }) => id)).toEqual(Array.from({ length: 20 }, (_, index) => `I${index}`));
});

test.each(INVARIANTS)("$id: $statement", async ({ id, severity }) => {
  const { model } = await readOne(sample("claude-code/session"));
  expect(checkConformance(model).violations).toEqual([]);
  BREAKS[id]({ model, main: model.trajectories[0], child: model.trajectories[1] });
  const { violations } = checkConformance(model);
  expect([...new Set(violations.map((found) => `${found.invariant} ${found.severity}`))]).toEqual([
    `${id} ${severity}`,
  ]);
  if (id !== "I0") expect(violations[0].loc.file).toMatch(/\.jsonl$/);
});
