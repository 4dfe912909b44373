import type { Command } from "commander";

/** What a file in commands/ exports. */
export interface CommandModule {
  /** Adds the arguments, options and action. The action sets `process.exitCode`. */
  define(command: Command): void;
}

export interface CommandEntry {
  readonly name: string;
  readonly summary: string;
  /** The exit code for bad usage, where it is not the usual one. */
  readonly usageExit?: number;
  load(): Promise<CommandModule>;
}

/** The end of a command's help. */
export function explain(command: Command, examples: readonly string[], exits?: string): Command {
  const lines = ["", "Examples:", ...examples.map((example) => `  trajkit ${command.name()} ${example}`.trimEnd())];
  return command.addHelpText("after", [...lines, ...(exits ? ["", `Exit: ${exits}.`] : [])].join("\n"));
}
