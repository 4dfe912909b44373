// What `check`, `doctor` and `init` have in common.
import { type Command, Option } from "commander";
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
