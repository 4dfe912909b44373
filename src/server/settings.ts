import type { LintSettings } from "../analysis/lint/setup.js";
import { parseTools } from "../analysis/lint/tools-file.js";
import type { QcConfig } from "../analysis/qc/config.js";
import { UsageError } from "../base/errors.js";
import { isObject, type JsonObject } from "../base/json.js";
import { configOf } from "../commands/qc/index.js";
import type { ToolsFile } from "../model/run/tool-spec.js";

/** A job's settings as they were given, and what a run makes of them. */
export interface Settings {
  readonly given: JsonObject;
  readonly config: QcConfig;
  /** The project's, as the server read them when it started. */
  readonly project: LintSettings;
  /** These take the place of the project's tools. */
  readonly tools?: ToolsFile;
}

export async function configFrom(config: unknown, source?: string): Promise<QcConfig> {
  // `configOf` would take a string for the path of a file, and read it.
  if (config === undefined || isObject(config)) return configOf({ config, source });
  throw new UsageError("The configuration must be a JSON object.");
}

function toolsFrom(document: unknown): ToolsFile {
  try {
    return parseTools(document);
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`The tools cannot be used: ${error.message}`) : error;
  }
}

/** What `changes` leaves out stays, and null clears it. */
export async function settingsFrom(
  changes: JsonObject,
  earlier: Pick<Settings, "given" | "project">,
): Promise<Settings> {
  const given = { ...earlier.given, ...changes };
  const [source, config, tools] = [given.source, given.config, given.tools].map((value) => value ?? undefined);
  if (source !== undefined && typeof source !== "string") throw new UsageError('"source" must be the id of a source.');
  return {
    given,
    project: earlier.project,
    config: await configFrom(config, source),
    tools: tools === undefined ? undefined : toolsFrom(tools),
  };
}
