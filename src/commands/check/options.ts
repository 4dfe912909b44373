import { type LintOptions, type LintSetup, setUpLint } from "../../analysis/lint/setup.js";
import type { BatchOptions } from "../../engine/run-job.js";
import { loadPlugins } from "../../plugins/plugins.js";
export interface TraceOptions extends BatchOptions, LintOptions {
  /** One of TraceLint's formats, or any source's id. By default each file's source is detected. */
  readonly format?: string;
}

/** The set-up of `check` and `doctor`, for which the project's `format` also decides how files are read. */
export async function setUpCheck(options: TraceOptions): Promise<LintSetup & { readonly batch: BatchOptions }> {
  const plugins = await loadPlugins(options.plugins);
  const setup = await setUpLint(options, plugins);
  const format = options.format ?? setup.config.format;
  if (options.source !== undefined || format === undefined) return { ...setup, batch: options };
  const { sourcesOf } = await import("../../analysis/lint/formats.js");
  return { ...setup, batch: { ...options, source: sourcesOf(format, plugins) } };
}
