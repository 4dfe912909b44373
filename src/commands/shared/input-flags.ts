// What every command that reads PATHs has in common.
import { type Command, InvalidArgumentError } from "commander";
import { describeBytes, LIMITS } from "../../base/limits.js";
import type { BatchOptions } from "../../engine/run-job.js";
import { collect } from "./command.js";
import { note, noteSkip, progressBar } from "./console.js";

export interface PluginFlags {
  readonly plugin?: readonly string[];
}

export interface InputFlags extends PluginFlags {
  readonly source?: string;
  readonly maxExpanded?: number;
  readonly zipEncoding?: string;
  readonly jobs?: number;
}

function parseSize(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([kmgt]?)i?b?$/i.exec(text) ?? [];
  if (amount === undefined) throw new InvalidArgumentError("Give a size such as 500M or 20G.");
  return Math.round(Number(amount) * 1024 ** " kmgt".indexOf(unit.toLowerCase() || " "));
}

function parseEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError("Give an encoding such as gbk, big5 or shift_jis.");
  }
}

export function takesPlugins(command: Command): Command {
  return command.option(
    "--plugin <file>",
    "run this .mjs file, which adds sources, rules or checks; may be repeated",
    collect,
  );
}

export function takesInputs(command: Command): Command {
  command
    .argument("<path...>", "files, folders or zips; - is standard input")
    .option("--source <id>", "read every file as this source instead of detecting it; outputs then say FORCED")
    .option(
      "--max-expanded <size>",
      `refuse a zip, gzip or zstd file that expands past this (default: ${describeBytes(LIMITS.expandedBytes)})`,
      parseSize,
    )
    .option("--zip-encoding <name>", "the encoding of names in zips that declare none, such as gbk", parseEncoding);
  return takesPlugins(command);
}

function parseJobs(text: string): number {
  if (!/^\d{1,3}$/.test(text)) throw new InvalidArgumentError("Give a number of threads, or 0 for none.");
  return Number(text);
}

/** For the commands that read sessions whole. */
export function readsSessions(command: Command): Command {
  return takesInputs(command).option(
    "--jobs <n>",
    "the number of worker threads (default: one for each core)",
    parseJobs,
  );
}

export function inputOptions({ source, maxExpanded, zipEncoding, jobs, plugin: plugins }: InputFlags): BatchOptions {
  return {
    source,
    maxExpandedBytes: maxExpanded,
    zipEncoding,
    jobs,
    plugins,
    onSkip: noteSkip,
    onProgress: progressBar(),
  };
}

export function noteNothingFound(): void {
  note(["No sessions were found. Check the path, and any skips above."]);
}
