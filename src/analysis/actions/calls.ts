// What a call did: its operations, and from them its actions and the files that it edits.
import { asName, asObject, asString, unwrapJson } from "../../base/json.js";
import type { Call } from "../../model/run/thread.js";
import { ACTIONS, type Action } from "../../model/values.js";
import { dialectOf, isShell, scriptOf } from "../shell/calls.js";
import { isCodeMode, operationsOfCodeMode } from "./code-mode.js";
import { argumentsInLine } from "./editor-commands.js";
import { effectsOfCode } from "./inline-code.js";
import type { Effect, Operation } from "./operation.js";
import { operationsOfScript } from "./scripts.js";
import { effectOfTool } from "./tools.js";

/** A key, or an answer to a program that is waiting. */
const KEYSTROKE = /^\s*(c-\w|\^\w|ctrl[+-]\w|\w|enter|escape|:?w?q!?)\s*$/i;
/** A line of a notebook's cell that goes to the shell. */
const SHELL_LINE = /^[ \t]{0,20}(?:!|%(?=pip|conda))(.+)$/gm;
/** Some editors change the file that is open, which only their answer names. */
const OPEN_FILE = /^\[File: (.{1,500}) \(\d+ lines total\)\]/m;

function operationsOfCell(cell: string): Operation[] {
  const commands = Array.from(cell.matchAll(SHELL_LINE), ([, line = ""]) => operationsOfScript(line, "posix")).flat();
  const code = cell.replace(SHELL_LINE, "");
  return code.trim() === "" && commands.length > 0 ? commands : [...commands, ...effectsOfCode(code)];
}

function effectOfCall({ part, tool: { name }, result }: Call): Effect {
  const { action, tool_name: served, arguments: handedOn } = asObject(part.arguments);
  if (name === "use_mcp_tool") return effectOfTool(`mcp__${asString(served)}`, unwrapJson(handedOn));
  const line = asString(action);
  const args = line?.startsWith(`${name} `) ? argumentsInLine(name, line) : part.arguments;
  const effect = effectOfTool(name, args);
  const path = effect.hides === "edits" ? OPEN_FILE.exec(result?.part.content ?? "")?.[1] : undefined;
  return path === undefined ? effect : effectOfTool(name, { ...asObject(args), path });
}

/** The text of a call's script or program, if it has one. A rule tests this before it has the call parsed. */
export function sourceOf(call: Call): string | undefined {
  const { arguments: given } = call.part;
  if (typeof given === "string") return given;
  const { action, input, code } = asObject(given);
  return scriptOf(call) ?? asString(code ?? (isShell(call) ? (input ?? action) : undefined));
}

/** The script of a call that calls the agent's other tools. */
export function codeModeOf(call: Call, source = sourceOf(call)): string | undefined {
  return source !== undefined && call.tool.commandArgument === undefined && isCodeMode(source) ? source : undefined;
}

/** What was asked for, whether or not it was done. It is worked out anew each time, and `Activity` keeps it. */
export function operationsOf(call: Call): readonly Operation[] {
  const { part, tool } = call;
  if (tool.finishes) return [{ action: "finish" }];
  const args = asObject(part.arguments);
  const source = sourceOf(call);
  const script = codeModeOf(call, source);
  if (script !== undefined) return operationsOfCodeMode(script);
  if (source !== undefined && isShell(call) && args.code === undefined) {
    if (KEYSTROKE.test(source) || String(args.is_input) === "true") return [];
    const folder = asName(args.workdir ?? args.cwd ?? args.working_directory ?? args.working_dir ?? args.dir_path);
    return operationsOfScript(source, dialectOf(call), folder);
  }
  const effect = effectOfCall(call);
  const isCode = effect.action === "run" || (effect.action === "other" && isShell(call));
  return isCode && source !== undefined ? operationsOfCell(source) : [effect];
}

/** An edit by inline code also runs a program, and `git apply` also uses git. The rules take both for edits alone. */
function actionsOfOperation({ action, code, program }: Operation): (Action | undefined)[] {
  if (action === "edit" && code !== undefined) return [action, "run"];
  return action === "edit" && program?.name === "git" ? [action, "vcs"] : [action];
}

/** In the order of `ACTIONS`. */
export function actionsIn(operations: readonly Operation[]): Action[] {
  const done = new Set(operations.flatMap(actionsOfOperation));
  const actions = ACTIONS.filter((action) => action !== "other" && done.has(action));
  return actions.length > 0 ? actions : ["other"];
}

/** What git does to files is `vcs` alone, and is not listed. */
export function editedIn(operations: readonly Operation[]): string[] {
  const edits = operations.flatMap(({ action, edits = [] }) => (action === "edit" ? edits : []));
  return [...new Set(edits.map(({ path }) => path))];
}
