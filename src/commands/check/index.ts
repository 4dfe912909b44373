// Lints a batch, then applies the project's baseline.

import { applyEntry, recordEntry } from "../../analysis/lint/baseline.js";
import { type Baseline, baselineJson, entryName } from "../../analysis/lint/baseline-file.js";
import { type CheckReport, conclude, type Judged, TIERS, type Unlinted } from "../../analysis/lint/report.js";
import type { Tier } from "../../analysis/lint/rule.js";
import { groupBy } from "../../base/collections.js";
import { UsageError } from "../../base/errors.js";
import { oneOf } from "../../base/one-of.js";
import { counted } from "../../base/words.js";
import type { Paths } from "../../engine/options.js";
import { runJob } from "../../engine/run-job.js";
import { job } from "./job.js";
import type { TraceOptions } from "./options.js";
import { setUpCheck } from "./options.js";

export interface CheckOptions extends TraceOptions {
  /** The lowest tier that fails the run. By default it is `hard_defect`. */
  readonly failOn?: Tier;
  /** The path of a baseline, whose findings are accepted. */
  readonly baseline?: string;
  /** False lets a run check less than its baseline did. */
  readonly ratchet?: boolean;
  /** With this, the baseline is brought up to date before it is applied, and passed here to be saved. */
  readonly saveBaseline?: (path: string, json: string) => void | Promise<void>;
  /** Gathers the steps around each finding. @internal */
  readonly context?: boolean;
}

async function withBaseline(
  reports: readonly Judged[],
  path: string,
  baseline: Baseline,
  { ratchet = true, saveBaseline, onWarning }: CheckOptions,
): Promise<Judged[]> {
  const inputs = groupBy(reports, ({ inspection }) => entryName(path, inspection.input));
  if (saveBaseline && inputs.size > 0) {
    for (const [name, sessions] of inputs) baseline.set(name, recordEntry(sessions));
    await saveBaseline(path, baselineJson(baseline));
  }
  let stale = 0;
  const judged = [...inputs].flatMap(([name, sessions]) => {
    const entry = baseline.get(name);
    if (!entry) return sessions;
    const applied = applyEntry(entry, sessions, ratchet);
    stale += applied.stale;
    return applied.reports;
  });
  if (stale > 0)
    onWarning?.(`${path}: ${counted(stale, "accepted finding")} did not occur. Use --update-baseline to tighten it.`);
  return judged;
}

/** Lints every session under the paths. A fault in the options or in the files that they name throws a UsageError. */
export async function check(paths: Paths, options: CheckOptions = {}): Promise<CheckReport> {
  const { config, batch, settings } = await setUpCheck(options);
  const { rules, ignores } = settings;
  const failOn = oneOf("tier", options.failOn ?? config.fail_on ?? "hard_defect", TIERS);
  const [path, updates] = [options.baseline ?? config.baseline, options.saveBaseline !== undefined];
  if (updates && path === undefined)
    throw new UsageError("There is no baseline to update. Name one with --baseline FILE, or in the configuration.");
  const baseline =
    path === undefined
      ? undefined
      : (await import("../../analysis/lint/baseline-schema.js")).readBaseline(path, updates);

  const [reports, unlinted, used]: [Judged[], Unlinted[], Set<number>] = [[], [], new Set()];
  for await (const output of runJob(paths, job, { ...settings, context: options.context }, batch)) {
    if ("unlinted" in output) unlinted.push(output.unlinted);
    else {
      reports.push({ ...output.report, gateFailures: [], failOn });
      for (const index of output.usedIgnores) used.add(index);
    }
  }
  for (const [index, ignore] of ignores.entries()) {
    if (!used.has(index) && rules.includes(ignore.rule))
      options.onWarning?.(`${options.config}: ignore #${index + 1} (${ignore.rule}) matched no finding.`);
  }
  if (path === undefined || !baseline) return { rules, ...conclude(reports, unlinted) };
  const ratchet = options.ratchet ?? config.ratchet;
  return { rules, ...conclude(await withBaseline(reports, path, baseline, { ...options, ratchet }), unlinted) };
}
