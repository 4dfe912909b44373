import { setUpLint } from "../../analysis/lint/setup.js";
import { warnOf } from "../../base/errors.js";
import type { Paths } from "../../engine/options.js";
import { type BatchOptions, runJob } from "../../engine/run-job.js";
import { readUserFile } from "../../input/user-files.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { givenPrices } from "../../prices/given.js";
import { type Evaluation, job } from "./job.js";

export interface EvaluateOptions extends BatchOptions {
  /** The path of a case, in YAML or JSON. */
  readonly case: string;
  /** The path of a price list. */
  readonly prices?: string;
  /** The path of a tools.json, for the linter. */
  readonly tools?: string;
  /** The path of the linter's configuration. The library does not look for one. */
  readonly lintConfig?: string;
  /** Whether each result carries its Agent Trace, as a line of JSON. */
  readonly trace?: boolean;
}

/** Judges each session against a case. A fault in a file that the options name throws a UsageError. */
export async function* evaluate(paths: Paths, options: EvaluateOptions): AsyncIterable<Evaluation> {
  const { lintConfig: config, tools } = options;
  const warn = warnOf(options);
  const settings = {
    case: readUserFile(options.case, (await import("../../analysis/evaluate/case.js")).parseCase),
    prices: await givenPrices(options.prices),
    lint: (await setUpLint({ config, tools, warn }, await loadPlugins(options.plugins))).settings,
    trace: options.trace,
  };
  yield* runJob(paths, job, settings, options);
}
