// What every command that reads PATHs has in common.

import type { Command } from "commander";
import type { Language } from "../../base/languages.js";
import { describeBytes, LIMITS } from "../../base/limits.js";
import type { BatchOptions } from "../../engine/run-job.js";
import { collect } from "./command.js";
import { noteSkip, noteWarning, progressBar, tell } from "./console.js";
import { invalidArgument } from "./language.js";
import { outputs } from "./output.js";
import { tuneV8 } from "./tune-v8.js";

export interface PluginFlags {
  readonly plugin?: readonly string[];
}

export interface InputFlags extends PluginFlags {
  readonly source?: string;
  readonly maxExpanded?: number;
  readonly zipEncoding?: string;
  readonly exclude?: readonly string[];
  readonly session?: readonly string[];
  readonly outcomes?: string;
  readonly jobs?: number;
  readonly lang?: Language;
}

function parseSize(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([kmgt]?)i?b?$/i.exec(text) ?? [];
  if (amount === undefined)
    throw invalidArgument({ en: "Give a size such as 500M or 20G.", zh: "请提供 500M 或 20G 这样的大小。" });
  return Math.round(Number(amount) * 1024 ** " kmgt".indexOf(unit.toLowerCase() || " "));
}

function parseEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw invalidArgument({
      en: "Give an encoding such as gbk, big5 or shift_jis.",
      zh: "请提供 gbk、big5 或 shift_jis 这样的编码。",
    });
  }
}

export function takesPlugins(command: Command): Command {
  return command.option(
    "--plugin <file>",
    "run this .mjs file, which adds sources, rules or checks; may be repeated",
    collect,
  );
}

export function takesZipEncoding(command: Command): Command {
  return command.option(
    "--zip-encoding <name>",
    "the encoding of names in archives that state none, such as gbk (default: that of your language)",
    parseEncoding,
  );
}

export function takesInputs(command: Command): Command {
  command
    .argument("<path...>", "files, folders, archives or patterns with * ? and **; - is standard input")
    .option("--source <id>", "read every file as this source instead of detecting it; outputs then say FORCED")
    .option(
      "--max-expanded <size>",
      `refuse an archive or compressed file that expands past this (default: ${describeBytes(LIMITS.expandedBytes)})`,
      parseSize,
    )
    .option("--exclude <pattern>", "leave out files and folders whose path ends like this; may be repeated", collect);
  return takesPlugins(takesZipEncoding(command));
}

function parseJobs(text: string): number {
  if (!/^\d{1,3}$/.test(text))
    throw invalidArgument({ en: "Give a number of threads, or 0 for none.", zh: "请提供线程数；0 表示不用工作线程。" });
  return Number(text);
}

/** For the commands that read sessions whole. */
export function readsSessions(command: Command): Command {
  return takesInputs(command)
    .option("--session <id>", "take only this session, those of a FILE, or its Nth as FILE#N; may be repeated", collect)
    .option("--outcomes <file>", "which runs resolved their tasks, in CSV, JSON or JSON Lines")
    .option("--jobs <n>", "the number of worker threads (default: one for each core)", parseJobs);
}

export function inputOptions(flags: InputFlags): BatchOptions {
  const { source, maxExpanded, zipEncoding, exclude, session: sessions, outcomes, jobs, plugin: plugins } = flags;
  return {
    source,
    maxExpandedBytes: maxExpanded,
    zipEncoding,
    language: flags.lang,
    exclude,
    sessions,
    outcomes,
    jobs,
    plugins,
    outputs,
    warn: noteWarning,
    onSkip: noteSkip,
    onProgress: progressBar(),
    onWorkload: tuneV8,
  };
}

export function noteNothingFound(): void {
  tell({
    en: "No sessions were found. Check the path, and any skips above.",
    zh: "没有找到会话。请检查路径，以及上面跳过的项。",
  });
}
