import { type Batch, comparisonOf } from "../../analysis/compare/comparison.js";
import type { Comparison } from "../../analysis/compare/report.js";
import type { Entry } from "../../analysis/compare/tasks.js";
import { setUpLint } from "../../analysis/lint/setup.js";
import { UsageError, warnOf } from "../../base/errors.js";
import { oneOf } from "../../base/one-of.js";
import { type Paths, recordSkips } from "../../engine/options.js";
import { type BatchOptions, runJob } from "../../engine/run-job.js";
import type { RowList } from "../../inspect/outcomes/claims.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { pricingOf } from "../../prices/cost.js";
import { givenPrices } from "../../prices/given.js";
import { job } from "./job.js";
import { checkSharedOutcomes } from "./shared-outcomes.js";

export const GATES = ["regression"] as const;

export interface CompareOptions extends BatchOptions {
  /** The path of A's outcomes. Those of `outcomes` are for both sides, and no row of them may fit a run of each. */
  readonly outcomesA?: string;
  readonly outcomesB?: string;
  /** The path of a price list. Without one, the bundled prices are used. */
  readonly prices?: string;
  /** The path of a tools.json, for the linter. */
  readonly tools?: string;
  /** The path of the linter's configuration. The library does not look for one. */
  readonly config?: string;
  /** Adds `gate`. */
  readonly failOn?: (typeof GATES)[number];
}

/** Compares the runs under `b` with those under `a`. Each side is a batch of its own, so a run may be in both. */
export async function compare(a: Paths, b: Paths, options: CompareOptions = {}): Promise<Comparison> {
  const { config, tools, failOn, outcomesA, outcomesB } = options;
  const warn = warnOf(options);
  if (failOn !== undefined) oneOf("gate", failOn, GATES);
  if ([a, b].every((paths) => [paths].flat().includes("-")))
    throw new UsageError({
      en: "Standard input can be only one of the two sides.",
      zh: "标准输入只能作为两侧中的一侧。",
    });
  const isShared = options.outcomes !== undefined;
  if (isShared && (outcomesA ?? outcomesB) !== undefined)
    throw new UsageError({
      en: "--outcomes is for both sides. Give it alone, or give --outcomes-a and --outcomes-b.",
      zh: "--outcomes 同时用于两侧。请单独使用它，或改用 --outcomes-a 和 --outcomes-b。",
    });
  const prices = await givenPrices(options.prices);
  const lint = (await setUpLint({ config, tools, warn }, await loadPlugins(options.plugins))).settings;
  let sharedRows: RowList | undefined;
  const keepRows = (rows: RowList): void => {
    sharedRows = rows;
  };
  const read = async (paths: Paths, outcomes = options.outcomes): Promise<Batch> => {
    const { skipped, onSkip } = recordSkips(options);
    const batch = { ...options, outcomes, onSkip, onOutcomes: isShared ? keepRows : undefined };
    const entries: Entry[] = [];
    for await (const entry of runJob(paths, job, { lint, prices }, batch)) entries.push(entry);
    return { inputs: [paths].flat(), entries, skipped };
  };
  const batches = { a: await read(a, outcomesA), b: await read(b, outcomesB) };
  if (sharedRows) checkSharedOutcomes(batches, sharedRows, warn);
  const forced = options.source !== undefined;
  return comparisonOf(batches, { pricing: pricingOf(prices), forced, rules: lint.rules, isGate: failOn !== undefined });
}
