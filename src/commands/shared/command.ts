import type { Command } from "commander";

/** The end of a command's help. */
export function explain(command: Command, examples: readonly string[], exits?: string): Command {
  const lines = ["", "Examples:", ...examples.map((example) => `  trajkit ${command.name()} ${example}`.trimEnd())];
  return command.addHelpText("after", [...lines, ...(exits ? ["", `Exit: ${exits}.`] : [])].join("\n"));
}

/** For a flag that may be repeated. */
export const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export const splitList = (text: string): string[] => text.split(",").flatMap((item) => item.trim() || []);

/** For a flag that may be repeated, and may hold commas. */
export const collectLists = (text: string, earlier: string[] = []): string[] => [...earlier, ...splitList(text)];
