// What `check`, `doctor` and `init` have in common.
import { type Command, Option } from "commander";
import { UsageError } from "../base/errors.js";
import { existing } from "../batch/files/drafts.js";
import { matchAll } from "../batch/match-all.js";
import type { Unlinted } from "../lint/report.js";
import { inputLines } from "../reports/lint.js";
import { inert } from "../reports/terminal.js";
import { note, paintNote } from "./console.js";
import { type InputFlags, readsSessions } from "./inputs.js";
import type { Output } from "./output.js";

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
export async function refuseLogAsJsonReport({ json, plugin }: LintFlags): Promise<void> {
  if (json === undefined || json === "-" || !existing(json)?.isFile()) return;
  for await (const { source } of matchAll(json, { plugins: plugin })) {
    if (source === null) continue;
    throw new UsageError(
      `Will not overwrite ${json}, which is a log (${source}). --json takes the report's file, or - for standard output.`,
    );
  }
}

export function noteWarning(message: string): void {
  note([`${paintNote("yellow", "Warning:")} ${inert(message)}`]);
}

export function noteInput(unlinted: Unlinted): void {
  note(inputLines(paintNote, unlinted));
}

export async function writeWhole(output: Output, chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) await output.write(chunk);
  output.commit();
}
