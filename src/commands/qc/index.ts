// Runs the quality gate over a batch.
import { allPassed, type JudgedSession, QUALITY_GATE } from "../../analysis/qc/aggregation.js";
import { catalogueWith } from "../../analysis/qc/catalogue.js";
import type { CheckInfo } from "../../analysis/qc/check.js";
import { fillConfig, type QcConfig, type QcSetup, withChecksOff } from "../../analysis/qc/config.js";
import type { Preset } from "../../analysis/qc/options.js";
import type { QcReport, SessionResult } from "../../analysis/qc/result.js";
import { parseJson } from "../../base/json.js";
import { oneOf } from "../../base/one-of.js";
import { type Paths, recordSkips } from "../../engine/options.js";
import { type BatchOptions, type JobOptions, runJob } from "../../engine/run-job.js";
import { type PartialOptions, writePartial } from "../../engine/shards/write-partial.js";
import { batchNameOf } from "../../input/batch-name.js";
import { readUserFile } from "../../input/user-files.js";
import { OutputFiles } from "../../output/guard.js";
import { loadPlugins, NO_PLUGINS } from "../../plugins/plugins.js";
import { checkLabels } from "../../reports/qc-labels.js";
import { compacter } from "./compact.js";
import { job, type QcSettings } from "./job.js";
import { seenFileAt, settleBatch } from "./settle.js";
import { sorterFor } from "./sorting/index.js";
import type { SortedFolder, SortOptions } from "./sorting/options.js";

export interface QcOptions extends BatchOptions, SortOptions {
  /** The path of a configuration file, or its content as an object. */
  readonly config?: string | object;
  /** Overrules the configuration's preset. */
  readonly preset?: Preset;
  /** The ids of checks to turn off, whatever the configuration says. */
  readonly skip?: readonly string[];
  /** The path of a file with the digests of what was accepted before. It gets this batch's too. */
  readonly seen?: string;
  /** Reads every file as this source. It overrules the configuration's `format`. */
  readonly source?: string;
  /** Another name for `source`. */
  readonly format?: string;
}

export interface QcOutcome extends QcReport {
  /** There were sessions, and none failed. */
  readonly passed: boolean;
  /** What `accepted` and `returned` got. */
  readonly sorted?: readonly SortedFolder[];
}

async function givenConfig({ config, preset }: QcOptions, catalogue: readonly CheckInfo[]): Promise<QcConfig> {
  if (config === undefined) return fillConfig({}, preset, catalogue);
  const { resolveConfig } = await import("../../analysis/qc/config-schema.js");
  return typeof config === "string"
    ? readUserFile(config, (text) => resolveConfig(parseJson(text), preset, catalogue))
    : resolveConfig(config, preset, catalogue);
}

/** Joins the options with the configuration. Options win. */
export async function configOf(options: QcOptions, plugins = NO_PLUGINS): Promise<QcConfig> {
  const given = await givenConfig(options, catalogueWith(plugins.checks));
  const { checks, ...config } = withChecksOff(given, [options.skip ?? []].flat());
  const format = options.source ?? options.format ?? config.format;
  if (format === undefined) return { ...config, checks };
  const { formatsWith } = await import("../../analysis/lint/formats.js");
  return { ...config, format: oneOf("format", format, formatsWith(plugins)), checks };
}

export function judgeBatch(paths: Paths, settings: QcSettings, options: JobOptions): AsyncIterable<JudgedSession> {
  return runJob(paths, job, settings, { ...options, source: settings.config.format });
}

/** Accepts or returns every session under the paths. A fault in the options or the configuration throws a UsageError. */
export async function qc(paths: Paths, options: QcOptions = {}): Promise<QcOutcome> {
  const plugins = await loadPlugins(options.plugins);
  const config = await configOf(options, plugins);
  const results: SessionResult[] = [];
  const { skipped, onSkip } = recordSkips(options);
  const { outputs = new OutputFiles() } = options;
  const batchName = batchNameOf(paths);
  const seen = await seenFileAt(options.seen, batchName, outputs);
  const sorter = await sorterFor(paths, options);
  try {
    const sessions = judgeBatch(
      paths,
      { config, detail: "everything" },
      { keeper: sorter, ...options, outputs, onSkip },
    );
    const compact = compacter();
    const batch = await settleBatch({ sessions, skipped, onSkip, config, seen }, ({ result }) =>
      results.push(compact(result)),
    );
    const report = { ...batchName, config, results, batch, skipped };
    const sorted = await sorter?.sort(report, checkLabels(catalogueWith(plugins.checks), options.language ?? "en"));
    if (batch.total > 0) seen?.save();
    return { passed: allPassed(batch), ...report, ...(sorted && { sorted }) };
  } finally {
    sorter?.close();
    seen?.close();
  }
}

/** It keeps every detail, since it cannot know which reports will be asked for. */
export function qcShard(paths: Paths, setup: QcSetup, options: PartialOptions): Promise<void> {
  const settings = { config: setup.config, detail: "everything" } as const;
  return writePartial(
    job.name,
    setup,
    { ...options, ...batchNameOf(paths) },
    () => QUALITY_GATE.start(setup),
    (share) => judgeBatch(paths, settings, share),
  );
}
