// Joins the options of a lint run with its configuration. Options win.

import { selectRules, sourcesOf } from "../../analysis/lint/choices.js";
import { type Config, readConfig } from "../../analysis/lint/config.js";
import { readTools } from "../../analysis/lint/tools-file.js";
import type { Warn } from "../../base/errors.js";
import type { BatchOptions } from "../../engine/run-job.js";
import type { ToolsFile } from "../../model/run/tool-spec.js";
import { loadPlugins } from "../../plugins/plugins.js";

export interface LintOptions extends BatchOptions {
  /** The path of a configuration file. The library does not look for one. */
  readonly config?: string;
  /** One of TraceLint's formats, or any source's id. By default each file's source is detected. */
  readonly format?: string;
  /** The path of a tools.json. */
  readonly tools?: string;
  /** The ids of the rules to run, in order. By default all run. */
  readonly rules?: readonly string[];
  /** Told of what is probably a mistake, and does not stop the run. */
  readonly onWarning?: Warn;
}

interface LintSetup {
  readonly config: Config;
  readonly batch: BatchOptions;
  readonly rules: readonly string[];
  readonly tools?: ToolsFile;
}

export async function setUpLint(options: LintOptions): Promise<LintSetup> {
  const plugins = await loadPlugins(options.plugins);
  const config = options.config === undefined ? {} : readConfig(options.config, plugins);
  const [format, tools] = [options.format ?? config.format, options.tools ?? config.tools];
  return {
    config,
    batch: { ...options, source: options.source ?? (format === undefined ? undefined : sourcesOf(format, plugins)) },
    rules: selectRules(options.rules?.length ? options.rules : config.rules, plugins).map(({ id }) => id),
    tools: tools === undefined ? undefined : readTools(tools, options.onWarning),
  };
}
