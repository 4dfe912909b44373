// In an agent's code mode, a script calls the other tools, as `tools.bash({ command: "ls" })`.
import { asString, tryJson } from "../../base/json.js";
import { type Operation, UNREAD } from "./operation.js";
import { operationsOfScript } from "./scripts.js";
import { effectOfTool } from "./tools.js";

const TOOL_CALL = /\btools\.(\w+)\(/;
/** A pattern keeps a place on the stack for each escape that it passes. */
const LONGEST_SCRIPT = 1_000_000;
const quoted = (quote: string, plain: string): string =>
  String.raw`${quote}${plain}*(?:\\.${plain}*){0,${LONGEST_SCRIPT / 2}}${quote}?`;
const LITERAL = [quoted('"', '[^"\\\\\\n]'), quoted("'", "[^'\\\\\\n]"), quoted("`", "[^`\\\\]")].join("|");
/** A call, or a text with the key before it. Texts are read whole, so that what they quote is not taken for a call. */
const TOKEN = new RegExp(String.raw`${TOOL_CALL.source}|(?:(?:\b|")(\w{1,40})"?: ?)?(${LITERAL})`, "gs");

export const isCodeMode = (source: string): boolean => TOOL_CALL.test(source);

function textOf(literal: string): string {
  const unescaped = (_: string, char: string): string => (char === "n" ? "\n" : char);
  return (
    asString(literal.startsWith('"') ? tryJson(literal) : undefined) ??
    literal.slice(1, -1).replace(/\\(.)/gs, unescaped)
  );
}

interface ToolCall {
  readonly name: string;
  readonly args: Map<string, string>;
}

/** The script is not run, so each call has only the arguments that are written out. */
function callsIn(source: string): ToolCall[] {
  const calls: ToolCall[] = [];
  let patch: string | undefined;
  for (const [, name, key, literal = ""] of source.matchAll(TOKEN)) {
    const args = calls.at(-1)?.args;
    // A patch is often put in a variable first.
    if (name) calls.push({ name, args: new Map(patch === undefined ? [] : [["patch", patch]]) });
    else if (key && args && !args.has(key)) args.set(key, textOf(literal));
    else if (literal.startsWith("*** Begin Patch", 1)) {
      patch = textOf(literal);
      if (args?.size === 0) args.set("patch", patch);
    }
  }
  return calls;
}

const SHELL_TOOL = /bash|shell|exec/;

const commandIn = ({ name, args }: ToolCall): string | undefined =>
  SHELL_TOOL.test(name) ? (args.get("command") ?? args.get("cmd")) : undefined;

/** Outside its texts, a script with one of these may build a command, repeat it or leave it out. */
const LOGIC = /[+?]|=>|\b(?:if|for|while|function|join|replace|concat)\b/;

/** The commands of a script that only runs commands and applies patches, all written out. Otherwise undefined. */
export function commandsOfCodeMode(source: string): string[] | undefined {
  if (source.length > LONGEST_SCRIPT || LOGIC.test(source.replace(TOKEN, ""))) return undefined;
  const commands = callsIn(source).flatMap((call) => commandIn(call) ?? (call.name === "apply_patch" ? [] : undefined));
  return commands.every((command) => command !== undefined) ? commands : undefined;
}

export function operationsOfCodeMode(source: string): Operation[] {
  if (source.length > LONGEST_SCRIPT) return [UNREAD];
  return callsIn(source).flatMap(({ name, args }) => {
    const effect = effectOfTool(name, Object.fromEntries(args));
    if (effect.action !== "other" || !SHELL_TOOL.test(name)) return effect;
    const command = commandIn({ name, args });
    return command === undefined ? { action: "run" } : operationsOfScript(command, undefined, args.get("workdir"));
  });
}
