// All that decides what a run reads and finds. Whatever reads a job's input again starts from it, and so gets the same sessions.
import type { LintSettings } from "../analysis/lint/setup.js";
import type { QcConfig } from "../analysis/qc/config.js";
import type { Language } from "../base/languages.js";
import type { InputOptions } from "../engine/options.js";
import type { ToolsFile } from "../model/run/tool-spec.js";

export interface RunInput {
  readonly path: string;
  /** An upload is read from inside its folder, so that no result can name that folder. */
  readonly cwd?: string;
  /** Side files and links lead nowhere outside these folders. */
  readonly within: readonly string[];
  /** These two say how the names in its archives are read, unless a run's settings do. */
  readonly language?: Language;
  readonly zipEncoding?: string;
}

/** It is plain data, so that it can go to another process. */
export interface Settings {
  /** What `config` was made from. */
  readonly given: { readonly source?: string; readonly config?: unknown };
  /** Its `format` is the source that is forced on every file. */
  readonly config: QcConfig;
  readonly fileSources: ReadonlyMap<string, string>;
  readonly zipEncoding?: string;
  /** The project's, as the server read them when it started. */
  readonly project: LintSettings;
  /** These take the place of the project's tools, and a source's own take the place of both. */
  readonly tools?: ToolsFile;
  readonly sourceTools: ReadonlyMap<string, ToolsFile>;
}

export interface RunSetup {
  readonly input: RunInput;
  readonly settings: Settings;
}

/** For `runJob(input.path, …)`, in a process that works in `input.cwd`. */
export function inputOptionsOf({ input, settings }: RunSetup): InputOptions {
  return {
    source: settings.config.format,
    fileSources: settings.fileSources,
    within: input.within,
    language: input.language,
    zipEncoding: settings.zipEncoding ?? input.zipEncoding,
    copied: input.cwd !== undefined,
  };
}

export function lintSettingsOf({ project, tools = project.tools, sourceTools }: Settings): LintSettings {
  return { ...project, tools, sourceTools };
}

export const isForced = ({ config, fileSources }: Settings): boolean =>
  config.format !== undefined || fileSources.size > 0;
