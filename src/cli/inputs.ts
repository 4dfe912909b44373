// What every command that reads PATHs has in common.
import type { Command } from "commander";
import type { InputOptions } from "../batch/read-all.js";
import { note, noteSkip, progressBar } from "./console.js";

export interface InputFlags {
  readonly source?: string;
}

export function takesInputs(command: Command): Command {
  return command
    .argument("<path...>", "files or folders; - is standard input")
    .option("--source <id>", "read every file as this source instead of detecting it; outputs then say FORCED");
}

export function inputOptions({ source }: InputFlags): InputOptions {
  return { source, onSkip: noteSkip, onProgress: progressBar() };
}

export function noteNothingFound(): void {
  note(["No sessions were found. Check the path, and any skips above."]);
}
