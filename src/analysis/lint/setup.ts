// Joins the options of a lint run with the project's configuration, for every command that lints. Options win.
import type { Warn } from "../../base/errors.js";
import type { ToolsFile } from "../../model/run/tool-spec.js";
import { type Added, selectRules } from "./choices.js";
import type { Config } from "./config.js";
import type { Ignore } from "./ignores.js";

export interface LintOptions {
  /** The path of a configuration file. The library does not look for one. */
  readonly config?: string;
  /** The path of a tools.json. */
  readonly tools?: string;
  /** The ids of the rules to run, in order. By default all run. */
  readonly rules?: readonly string[];
  /** Told of what is probably a mistake, and does not stop the run. */
  readonly onWarning?: Warn;
}

/** All that decides a session's findings. It is plain data, so that it can go to a worker. */
export interface LintSettings {
  readonly rules: readonly string[];
  readonly tools?: ToolsFile;
  readonly ignores: readonly Ignore[];
}

export interface LintSetup {
  readonly settings: LintSettings;
  readonly config: Config;
}

/** `added` is undefined where plugins cannot be loaded. The rules of theirs that the project names are then left out. */
export async function setUpLint(options: LintOptions, added: Added | undefined): Promise<LintSetup> {
  const { config: path, onWarning } = options;
  const config: Config = path === undefined ? {} : (await import("./config.js")).readConfig(path, added);
  const toolsPath = options.tools ?? config.tools;
  const tools = toolsPath === undefined ? undefined : (await import("./tools-file.js")).readTools(toolsPath, onWarning);
  const known = selectRules(undefined, added).map(({ id }) => id);
  const named = options.rules?.length ? selectRules(options.rules, added).map(({ id }) => id) : config.rules;
  const rules = named?.length ? [...new Set(named)] : known;
  for (const id of rules) if (!known.includes(id)) onWarning?.(`${path}: ${id} needs a plugin, and does not run here.`);
  return {
    settings: { rules: rules.filter((id) => known.includes(id)), tools, ignores: config.ignore ?? [] },
    config,
  };
}
