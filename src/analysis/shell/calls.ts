// Which calls run a shell, and the script that each runs.
import { asObject, lookUp } from "../../base/json.js";
import type { ToolCatalogue } from "../../model/document.js";
import type { Part } from "../../model/metamodel.js";
import { commandOf } from "../../model/run/calls.js";

const USUAL_SHELL =
  /bash|shell|terminal|pwsh|(^|[_.-])(sh|zsh|cmd|exec|execute|run)$|(run|exec|execute)_?(command|cmd)/i;

/** A list of words keeps its boundaries, so that a commit message among them stays one word. */
function scriptIn(call: Part, argument: string): string | undefined {
  const words = asObject(call.arguments)[argument];
  if (argument === "commands" && Array.isArray(words)) return words.join("\n");
  if (!Array.isArray(words) || /^[^\\]* /.test(String(words[0]))) return commandOf(call, argument);
  return words.map((word) => `'${String(word).replaceAll("'", `'"'"'`)}'`).join(" ");
}

export const isShell = ({ toolName = "" }: Part, catalogue: ToolCatalogue | undefined): boolean =>
  lookUp(catalogue?.shell ?? {}, toolName) !== undefined || USUAL_SHELL.test(toolName);

export const dialectOf = ({ toolName = "" }: Part): "powershell" | undefined =>
  /powershell|pwsh/i.test(toolName) ? "powershell" : undefined;

export function scriptOf(call: Part, catalogue: ToolCatalogue | undefined): string | undefined {
  const argument = lookUp(catalogue?.shell ?? {}, call.toolName);
  if (argument !== undefined) return scriptIn(call, argument);
  return USUAL_SHELL.test(call.toolName ?? "") ? (scriptIn(call, "command") ?? scriptIn(call, "cmd")) : undefined;
}
