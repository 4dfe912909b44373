// What `check`, `doctor` and `init` have in common.

import { type Command, Option } from "commander";
import { findConfig } from "../../analysis/lint/config-file.js";
import type { Unlinted } from "../../analysis/lint/report.js";
import { inputLines } from "../../reports/lint.js";
import { escapeControls } from "../../reports/terminal.js";
import type { TraceOptions } from "../check/options.js";
import { note, paintNote, tell } from "./console.js";
import { type InputFlags, inputOptions, readsSessions } from "./input-flags.js";
import { userLanguage } from "./language.js";

export interface TraceFlags extends InputFlags {
  readonly format?: string;
}

export interface LintFlags extends TraceFlags {
  readonly tools?: string;
  readonly config?: string;
  readonly json?: string;
}

export function readsTraces(command: Command): Command {
  const about =
    "native, openai, otel, openinference, langfuse, langsmith, atif or any source's id (default: detect it)";
  return readsSessions(command).addOption(new Option("--format <name>", about).conflicts("source"));
}

export function lintsTraces(command: Command): Command {
  return readsTraces(command)
    .option("--tools <file>", "the tools' schemas and behaviour; `trajkit init` drafts this file")
    .option("--config <file>", "the settings (default: the nearest trajkit.toml, tracelint.toml or pyproject.toml)");
}

/** The options of `check` or `doctor`. */
export function traceOptions(flags: LintFlags): TraceOptions {
  return { ...inputOptions(flags), config: flags.config ?? findConfig() };
}

export function noteInput(unlinted: Unlinted): void {
  note(inputLines(paintNote, unlinted, userLanguage()));
}

/** For a command that lints on the side. It says so, since the user did not name the file. */
export function projectConfig(): string | undefined {
  const path = findConfig();
  if (path !== undefined)
    tell({
      en: `Linting with the settings in ${escapeControls(path)}.`,
      zh: `使用 ${escapeControls(path)} 中的设置进行规则检查。`,
    });
  return path;
}
