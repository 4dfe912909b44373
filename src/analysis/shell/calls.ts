// Which calls run a shell, and the script that each runs.

import { asObject } from "../../base/json.js";
import type { Capabilities } from "../../model/document.js";
import { wasStopped } from "../../model/messages.js";
import type { Part } from "../../model/metamodel.js";
import { commandOf } from "../../model/run/calls.js";
import type { Call } from "../../model/run/thread.js";

const USUAL_SHELL =
  /bash|shell|terminal|pwsh|(^|[_.-])(sh|zsh|cmd|exec|execute|run)$|(run|exec|execute)_?(command|cmd)|(launch|start)[_-]process|^command(_exec|$)/i;
const USUAL_ARGUMENTS = ["command", "cmd", "commands", "keystrokes", "CommandLine", "command_line", "script"];

/** A list of words keeps its boundaries, so that a commit message among them stays one word. */
function scriptIn(call: Part, argument: string): string | undefined {
  const words = asObject(call.arguments)[argument];
  if (argument === "commands" && Array.isArray(words)) return words.join("\n");
  if (!Array.isArray(words) || /^[^\\]* /.test(String(words[0]))) return commandOf(call, argument);
  return words.map((word) => `'${String(word).replaceAll("'", `'"'"'`)}'`).join(" ");
}

export const isShell = ({ tool }: Call): boolean => tool.commandArgument !== undefined || USUAL_SHELL.test(tool.name);

export const dialectOf = ({ tool }: Call): "powershell" | undefined =>
  /powershell|pwsh/i.test(tool.name) ? "powershell" : undefined;

/** The argument that holds a shell's command. */
export function commandArgumentOf({ part, tool }: Call): string | undefined {
  if (tool.commandArgument !== undefined || !USUAL_SHELL.test(tool.name)) return tool.commandArgument;
  return USUAL_ARGUMENTS.find((name) => name in asObject(part.arguments)) ?? "command";
}

export function scriptOf(call: Call): string | undefined {
  const argument = commandArgumentOf(call);
  return argument === undefined ? undefined : scriptIn(call.part, argument);
}

/** It has a result and was not stopped, or its source would not record one. */
export function hasRun({ part, result }: Call, { results }: Capabilities): boolean {
  return result ? !wasStopped(result.part) : !results || part.expectsResult === false;
}
