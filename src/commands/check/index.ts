// Lints a batch, then applies the project's baseline.
import type { BaselineOptions } from "../../analysis/lint/baseline.js";
import { type CheckReport, conclude, type Judged, TIERS, type Unlinted } from "../../analysis/lint/report.js";
import type { Tier } from "../../analysis/lint/rule.js";
import { UsageError, warnOf } from "../../base/errors.js";
import { oneOf } from "../../base/one-of.js";
import { type Paths, recordSkips } from "../../engine/options.js";
import { runJob } from "../../engine/run-job.js";
import { job } from "./job.js";
import { setUpCheck, type TraceOptions } from "./options.js";

export interface CheckOptions extends TraceOptions, BaselineOptions {
  /** The lowest tier that fails the run. By default it is `hard_defect`. */
  readonly failOn?: Tier;
  /** The path of a baseline, whose findings are accepted. */
  readonly baseline?: string;
  /** False lets a run check less than its baseline did. */
  readonly ratchet?: boolean;
  /** Gathers the steps around each finding. @internal */
  readonly context?: boolean;
}

/** Lints every session under the paths. A fault in the options or in the files that they name throws a UsageError. */
export async function check(paths: Paths, options: CheckOptions = {}): Promise<CheckReport> {
  const { config, batch, settings } = await setUpCheck(options);
  const { rules, ignores } = settings;
  const failOn = oneOf("tier", options.failOn ?? config.fail_on ?? "hard_defect", TIERS);
  const path = options.baseline ?? config.baseline;
  if (options.saveBaseline && path === undefined)
    throw new UsageError({
      en: "There is no baseline to update. Name one with --baseline FILE, or in the configuration.",
      zh: "没有可更新的基线。请用 --baseline FILE 或在配置文件中指定一个。",
    });
  const ratchet = options.ratchet ?? config.ratchet ?? true;
  const applyBaseline =
    path !== undefined && (await import("../../analysis/lint/baseline.js")).openBaseline(path, ratchet, options);

  const [reports, unlinted, used]: [Judged[], Unlinted[], Set<number>] = [[], [], new Set()];
  const { skipped, onSkip } = recordSkips(options);
  for await (const output of runJob(paths, job, { ...settings, context: options.context }, { ...batch, onSkip })) {
    if ("unlinted" in output) unlinted.push(output.unlinted);
    else {
      reports.push({ ...output.report, gateFailures: [], gateFailuresZh: [], failOn });
      for (const index of output.usedIgnores) used.add(index);
    }
  }
  for (const [index, ignore] of ignores.entries()) {
    if (!used.has(index) && rules.includes(ignore.rule))
      warnOf(options)({
        en: `${options.config}: ignore #${index + 1} (${ignore.rule}) matched no finding.`,
        zh: `${options.config}：第 ${index + 1} 条 ignore（${ignore.rule}）没有匹配到任何问题。`,
      });
  }
  return { rules, ...conclude(applyBaseline ? await applyBaseline(reports) : reports, unlinted, skipped) };
}
