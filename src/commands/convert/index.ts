// Writes a batch in another format.

import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../../base/errors.js";
import { yieldToSignals } from "../../base/pause.js";
import { type Paths, recordSkips } from "../../engine/options.js";
import { type JobOptions, runJob } from "../../engine/run-job.js";
import { Drafts, existing } from "../../output/drafts.js";
import { OutputFiles } from "../../output/guard.js";
import { textRedactor } from "../../privacy/redact.js";
import { writerFor } from "../../writers/table.js";
import { destinationFor } from "./destination.js";
import { job, type Output } from "./job.js";
import { type ConvertTotals, Manifest } from "./manifest.js";
import { redactedSkip } from "./redacted-entry.js";
import { hidesPaths, redactionsFor } from "./redaction.js";
import { withoutRepeats } from "./repeats.js";
import { type ConvertOptions, isCurated, settingsFor } from "./settings.js";

export interface ConvertOutcome extends ConvertTotals {
  /** The path of the manifest, if one was written. */
  readonly manifest?: string;
}

function manifestPath(options: ConvertOptions): string | undefined {
  const { manifest, out } = options;
  if (manifest !== undefined || out === undefined || !isCurated(options)) return manifest;
  const stats = existing(out);
  // A device or a pipe has no folder for a manifest.
  if (stats && !stats.isFile() && !stats.isDirectory()) return undefined;
  const named = /^\.*$/.test(basename(out)) ? resolve(out) : out;
  return join(dirname(named), `${basename(named)}.manifest.json`);
}

function nowhere(): never {
  throw new UsageError({
    en: "There is nowhere to write. Give `out`, or a `write` function.",
    zh: "没有输出位置。请提供 `out` 或 `write` 函数。",
  });
}

export async function convertBatch(paths: Paths, options: ConvertOptions & JobOptions): Promise<ConvertOutcome> {
  const { out, write = nowhere } = options;
  if (out === "" || options.manifest === "")
    throw new UsageError({ en: "The name of an output is empty. Give a path.", zh: "输出的名称为空。请提供路径。" });
  const writer = writerFor(options.to);
  const settings = await settingsFor(writer, options);
  const { outputs = new OutputFiles() } = options;
  const drafts = new Drafts(outputs);
  try {
    const path = manifestPath(options);
    const manifestFile = path === undefined ? undefined : drafts.create(path, "report");
    const { to, passing, maskFindings, gate } = settings;
    const shown = {
      to,
      arguments: settings.arguments,
      for: settings.for,
      split: settings.split,
      redact: settings.redact,
      passing,
      resolved: settings.resolved,
      maskFindings,
      dropFindings: settings.dropLint?.rules,
      gate,
      prices: settings.prices?.version,
    };
    const manifest = new Manifest(
      shown,
      writer.layout === "rows",
      manifestFile && ((text) => manifestFile.write(text)),
    );
    const destination = destinationFor(writer, { out, write, drafts });

    const { skipped, onSkip } = recordSkips(options);
    const batch = { ...options, source: gate?.format ?? options.source, outputs, onSkip };
    const distinct = withoutRepeats();
    const add = async ({ inspection, ...session }: Output): Promise<void> => {
      const { entry, rendered } = distinct(session);
      const placed = { ...entry, output: rendered && (await destination.add(rendered, entry.input)) };
      await manifest.add(placed);
      options.onSession?.(placed, inspection);
    };
    const sessions = runJob(paths, job, settings, batch);
    if (passing && gate) {
      const { settlePassing } = await import("./passing.js");
      await settlePassing(sessions, { paths, config: gate, options: batch, hidesPaths: hidesPaths(settings) }, add);
    } else for await (const session of sessions) await add(session);

    const redaction = redactionsFor(settings)();
    const hide = redaction && textRedactor(redaction);
    const totals = await manifest.close(
      hidesPaths(settings) ? skipped.map((skip) => redactedSkip(skip, hide)) : skipped,
    );
    // A shard that read nothing writes too, or an earlier run's output would be taken for its share.
    if (options.select || totals.sessions > (totals.dropped.unread ?? 0)) {
      await destination.close();
      await yieldToSignals();
      drafts.commit();
      return { ...totals, manifest: path };
    }
    // Nothing was read, so an earlier output stays, and so does the manifest beside it that describes it.
    if (options.manifest === undefined || !manifestFile) return totals;
    drafts.commit((draft) => draft === manifestFile);
    return { ...totals, manifest: path };
  } finally {
    drafts.discard();
  }
}

/** Writes the sessions in another format, to `out` or through `write`. Bad options or a failed write throw a UsageError. */
export const convert: (paths: Paths, options: ConvertOptions) => Promise<ConvertOutcome> = convertBatch;
