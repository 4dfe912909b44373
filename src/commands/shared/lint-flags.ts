// What `check`, `doctor` and `init` have in common.
import { type Command, Option } from "commander";
import { findConfig } from "../../analysis/lint/config-file.js";
import type { Unlinted } from "../../analysis/lint/report.js";
import { UsageError } from "../../base/errors.js";
import { existing } from "../../output/drafts.js";
import { inputLines } from "../../reports/lint.js";
import { escapeControls } from "../../reports/terminal.js";
import type { TraceOptions } from "../check/options.js";
import { matchAll } from "../match/index.js";
import { note, noteWarning, paintNote } from "./console.js";
import { type InputFlags, inputOptions, readsSessions } from "./input-flags.js";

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

/** `--json` takes a file here and none in other commands, so `--json *.json` would write over the first log. */
async function refuseLogAsJsonReport({ json, plugin }: LintFlags): Promise<void> {
  if (json === undefined || json === "-" || !existing(json)?.isFile()) return;
  for await (const { source } of matchAll(json, { plugins: plugin })) {
    if (source === null) continue;
    throw new UsageError(
      `Will not overwrite ${json}, which is a log (${source}). --json takes the report's file, or - for standard output.`,
    );
  }
}

/** The options of `check` or `doctor`, and the files that their reports must not replace. */
export async function lintRun(paths: string[], flags: LintFlags): Promise<{ options: TraceOptions; inputs: string[] }> {
  await refuseLogAsJsonReport(flags);
  const config = flags.config ?? findConfig();
  const inputs = paths.concat(flags.tools ?? [], config ?? [], flags.plugin ?? []);
  return { options: { ...inputOptions(flags), config, onWarning: noteWarning }, inputs };
}

export function noteInput(unlinted: Unlinted): void {
  note(inputLines(paintNote, unlinted));
}

/** For a command that lints on the side. It says so, since the user did not name the file. */
export function projectConfig(): string | undefined {
  const path = findConfig();
  if (path !== undefined) note([`Linting with the settings in ${escapeControls(path)}.`]);
  return path;
}
