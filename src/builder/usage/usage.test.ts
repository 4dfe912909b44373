import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { holds } from "../../../test/fuzz.js";
import { RECORDS_ALL, USUAL_GRADES } from "../../sources/contract.js";
import { text } from "../parts.js";
import { SessionBuilder } from "../session.js";
import { RunningTotals } from "./totals.js";

const at = { loc: { file: "f", line: 1 } };
const used = (inputTokens, outputTokens, more = {}) => ({ inputTokens, outputTokens, ...more });
const say = (thread, usage, model = "a", place = at) => thread.reply(place, { usage, model, parts: [text("So.")] });
const state = (thread, totals, more = {}) => Object.assign(thread, { statement: { ...at, totals, ...more } });
const remainders = ({ sideCalls = [] }) =>
  sideCalls.map(({ model, usage }) => [model, usage.inputTokens, usage.outputTokens]);

function build(write) {
  const session = new SessionBuilder({ format: "test", capabilities: RECORDS_ALL, grades: USUAL_GRADES }, at.loc);
  write(session.main, session);
  return session.finish().trajectories[0];
}

const replied = (usages, totals?, more?) =>
  build((main) => {
    for (const usage of usages) say(main, usage);
    if (totals) state(main, totals, more);
  });

const cached = (input, cacheReadTokens, cacheWriteTokens, more?) =>
  used(input, 10, { cacheReadTokens, cacheWriteTokens, ...more });

describe("conventions", () => {
  // biome-ignore format: one case a line
  test.each([
    ["nothing, where all fits", [cached(900, 500, 100)], [900]],
    ["all the cache, where reads exceed the input", [cached(900, 500, 100), cached(5, 600, 0)], [1500, 605]],
    ["only the writes, where reads alone fit", [cached(900, 500, 100), cached(604, 600, 50)], [1000, 654]],
    ["all the cache, where the cost needs it", [cached(900, 500, 100, { statedCostUsd: 0.003375 })], [1500]],
    ["nothing, where the cost agrees", [cached(900, 500, 100, { statedCostUsd: 0.001575 })], [900]],
    ["nothing to rounded counts", [cached(1000, 1100, 0, { estimated: true })], [1000]],
  ])("the input gains %s", (_, usages, inputs) => {
    expect(replied(usages).messages.map(({ usage }) => usage.inputTokens)).toEqual(inputs);
  });

  test("one call's reasoning decides for its model, and not for another", () => {
    const { messages } = build((main) => {
      say(main, used(1, 10, { reasoningTokens: 4 }));
      say(main, used(1, 10, { reasoningTokens: 40 }));
      say(main, used(1, 10, { reasoningTokens: 4 }), "b");
    });
    expect(messages.map(({ usage }) => usage.outputTokens)).toEqual([14, 50, 10]);
  });

  test("a total is counted as its calls are", () => {
    const main = replied(
      [cached(4, 0, 400), cached(407, 400, 15)],
      [{ usage: { ...cached(411, 400, 415), outputTokens: 20 } }],
    );
    expect([main.usage.inputTokens, main.sideCalls, main.discrepancies]).toEqual([826, undefined, undefined]);
  });

  test("a zero is no count", () => {
    const main = replied([used(90, 0), used(0, 0)], [{ usage: used(90, 0) }]);
    expect(main.messages.map(({ usage }) => usage)).toEqual([{ inputTokens: 90 }, undefined]);
    expect(main.usage).toEqual({ inputTokens: 90, incomplete: true });
  });
});

test("a summary whose call left no usage makes the sum a lower bound", () => {
  const compacted = (usage?) =>
    build((main) => {
      say(main, used(90, 9));
      main.summary(at, "So far.");
      main.sideCall(at, "compaction", usage);
    }).usage;
  expect([compacted().incomplete, compacted(used(99, 5)).incomplete]).toEqual([true, undefined]);
});

describe("stated totals", () => {
  test("what the replies lack is a remainder for each model", () => {
    const totals = [
      { model: "A-20260101[1m]", usage: used(100, 50) },
      { model: "small", usage: used(7, 3) },
    ];
    const main = replied([used(60), used(40)], totals);
    expect(remainders(main)).toEqual([
      ["a", 0, 50],
      ["small", 7, 3],
    ]);
    expect([main.usage, main.messages[0].countedElsewhere]).toEqual([used(107, 53), true]);
  });

  test.each([
    [
      120,
      [
        ["a", 20, 0],
        ["small", 7, 3],
      ],
    ],
    [99, [[undefined, 6, 3]]],
  ])("a total of %d under the name that was asked for counts once", (input, expected) => {
    const totals = [
      { model: "asked", usage: used(input, 10) },
      { model: "small", usage: used(7, 3) },
    ];
    expect(remainders(replied([used(100, 10)], totals))).toEqual(expected);
  });

  test("a total of two models' replies is given to neither", () => {
    const main = build((thread) => {
      say(thread, undefined, "a");
      say(thread, undefined, "b");
      state(thread, [{ usage: used(9, 2) }]);
    });
    expect(remainders(main)).toEqual([[undefined, 9, 2]]);
  });

  test.each([
    [used(80, 10), { count: "inputTokens", stated: 80, counted: 100 }],
    [used(100, 10, { cacheReadTokens: 70 }), { count: "cacheReadTokens", stated: 70, counted: 0 }],
  ])("%j is a discrepancy, and the usage is not complete", (usage, discrepancy) => {
    const main = replied([used(100, 10)], [{ usage, cost: 2 }]);
    expect(main).toMatchObject({
      discrepancies: [discrepancy],
      usage: { inputTokens: 100, incomplete: true },
      statedCosts: [{ amount: 2, complete: false }],
    });
  });

  test("a total that equals the other replies does not cover one without counts", () => {
    expect(replied([used(100, 10), undefined], [{ usage: used(100, 10) }]).usage.incomplete).toBe(true);
  });

  test("calls after the last total are added to it", () => {
    const timed = (minute) => ({ ...at, timestamp: `2026-01-01T00:0${minute}:00Z` });
    const main = build((thread, session) => {
      say(thread, used(10, 1), "a", timed(1));
      state(thread, [{ usage: used(35, 4), cost: 2 }], { scope: "session", seq: 1 });
      say(thread, used(500, 50), "a", timed(5));
      const child = session.subagent(at.loc);
      say(child, used(20, 2), "a", timed(2));
      say(child, used(900, 90), "a", timed(6));
    });
    expect([remainders(main), main.usage.incomplete, main.statedCosts[0].complete]).toEqual([
      [["a", 5, 1]],
      undefined,
      false,
    ]);
    expect(main.discrepancies).toMatchObject([{ stated: 35, counted: 1435, cause: "later" }]);
  });

  test.each([
    [10, [], 3],
    [35, [["a", 5, 0]], 1],
  ])("a total of %d shows whether it holds the subagents", (input, expected, cost) => {
    const main = build((thread, session) => {
      say(thread, used(10, 1));
      state(thread, [{ usage: { inputTokens: input, outputTokens: input === 10 ? 1 : 3 }, cost: 1 }], {
        scope: "either",
      });
      const child = session.subagent(at.loc);
      say(child, used(20, 2));
      state(child, [{ usage: used(20, 2), cost: 2 }]);
    });
    expect([remainders(main), main.statedCosts]).toEqual([
      expected,
      [{ amount: cost, currency: "USD", complete: true }],
    ]);
  });

  test("a fork's total adds nothing, since its origin counts the rest", () => {
    const main = build((thread) => {
      say(thread, used(50, 5), "a", { ...at, inherited: true });
      say(thread, used(10, 1));
      state(thread, [{ usage: used(75, 8), cost: 1 }], { mayInherit: true });
    });
    expect([main.usage, main.statedCosts[0].withInherited]).toEqual([used(10, 1), true]);
    expect(main.discrepancies).toMatchObject([{ stated: 75, counted: 10, cause: "inherited" }]);
  });

  test("the usage is the larger of the total and the calls, and complete only if they agree", () => {
    const count = fc.integer({ min: 1, max: 99 });
    const calls = fc.array(fc.record({ inputTokens: count, outputTokens: count }), { minLength: 1, maxLength: 4 });
    const stated = fc.integer({ min: 1, max: 300 });
    holds(
      fc.property(calls, stated, stated, (usages, input, output) => {
        const [ownInput, ownOutput] = ["inputTokens", "outputTokens"].map((key) =>
          usages.reduce((sum, usage) => sum + usage[key], 0),
        );
        const incomplete = ownInput > input || ownOutput > output || undefined;
        expect(replied(usages, [{ usage: used(input, output) }]).usage).toEqual(
          used(Math.max(input, ownInput), Math.max(output, ownOutput), { incomplete }),
        );
      }),
    );
  });
});

test.each([
  [
    "go on",
    [
      [30, 30],
      [50, 20],
    ],
    50,
  ],
  [
    "start anew and fall",
    [
      [30, 30],
      [20, 20],
    ],
    50,
  ],
  [
    "start anew and rise",
    [
      [30, 30],
      [45, 45],
    ],
    75,
  ],
  [
    "end in the zeros of a crash",
    [
      [30, 30],
      [0, 5],
    ],
    30,
  ],
])("running totals that %s", (_, notes, expected) => {
  const running = new RunningTotals();
  const sums = notes.map(([inputTokens, seen]) => running.note([{ usage: { inputTokens } }], seen));
  expect(sums.at(-1)[0].usage.inputTokens).toBe(expected);
});
