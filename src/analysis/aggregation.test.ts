import { expect, test } from "vitest";
import { STANDARD } from "../../test/batch-support.js";
import { readPath, sample } from "../../test/support.js";
import { pricingOf } from "../prices/cost.js";
import { aggregate } from "./aggregation.js";
import { QUALITY_GATE } from "./qc/aggregation.js";
import { STATISTICS } from "./stats/aggregation.js";

async function* streamOf(items) {
  yield* JSON.parse(JSON.stringify(items));
}

test.each([
  ["qc", QUALITY_GATE, { config: STANDARD }, false],
  ["stats", STATISTICS, { pricing: pricingOf(), forced: false }, true],
])("%s gives one report however the batch is split and stored", async (_, aggregation, settings, merges) => {
  const facts = (await readPath(sample("."))).map((reading) => aggregation.factsOf(reading, settings));
  const whole = await aggregate(aggregation.start(settings), streamOf(facts));
  for (const cut of [0, 1, 40]) {
    const stored = [];
    for (const share of [facts.slice(0, cut), facts.slice(cut)]) {
      const accumulator = aggregation.start(settings);
      await aggregate(accumulator, streamOf(share));
      stored.push(...(accumulator.merged ? [accumulator.merged()] : share));
    }
    expect(stored).toHaveLength(merges ? 2 : facts.length);
    expect(await aggregate(aggregation.start(settings), streamOf(stored))).toEqual(whole);
  }
});
