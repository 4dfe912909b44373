// Calls that wait for something, and so repeat by design.
import { asObject, asString, isObject } from "../../base/json.js";
import { commandOf } from "./calls.js";
import { contentOf, outcomeOf } from "./outcome.js";
import type { Call } from "./thread.js";

const WAITING_STATE = /^status:(pending|in[_ -]progress|queued|running|processing|waiting|started)$/;
const WAITING_WORDS = new Set(["wait", "poll", "polling", "sleep"]);
const WAITING_INPUT = /^\s*(?:$|(?:start-sleep|sleep|wait)(?![\w.-]))/i;
const DESCRIPTIVE_ARGUMENT = /^(summary|description|reason|explanation|thought|title|note|comment)$/i;
const NOTHING_FOUND = /^(|\[\]|\{\}|no results?|not found|none found|0 results?)$/i;
const LONGEST_POLLING_SCRIPT = 1000;
const SCRIPT_CALL = /\btools\.\w{1,80}\(/g;
/** With the colon that makes it a key. */
const STRING_LITERAL = /(["'`])([^"'`]{0,1000})\1(:?)/g;
const COMMAND_ARGUMENTS = ["command", "cmd", "keystrokes", "script"];

/** The command that a call runs: under the catalogue's argument, or else under a usual name. */
export function commandIn({ part, tool }: Call): string | undefined {
  const name = tool.commandArgument ?? COMMAND_ARGUMENTS.find((key) => key in asObject(part.arguments));
  return name === undefined ? undefined : commandOf(part, name);
}

/** A script, as in an agent's code mode, that calls one tool and passes it no text but an empty one or a `sleep`. */
function onlyPolls(script: string): boolean {
  if (script.length > LONGEST_POLLING_SCRIPT || script.match(SCRIPT_CALL)?.length !== 1) return false;
  const texts = [...script.matchAll(STRING_LITERAL)].flatMap(([, , text = "", colon]) => (colon ? [] : text));
  return texts.length > 0 && texts.every((text) => WAITING_INPUT.test(text));
}

/** Its tool is named for waiting, or its input is empty or a `sleep`. */
export function waits(call: Call): boolean {
  const words = call.tool.name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  if (words.some((word) => WAITING_WORDS.has(word.toLowerCase()))) return true;
  if (typeof call.part.arguments === "string" && onlyPolls(call.part.arguments)) return true;
  const command = commandIn(call);
  if (command !== undefined) return WAITING_INPUT.test(command);
  const inputs = Object.entries(asObject(call.part.arguments)).flatMap(([name, value]) =>
    DESCRIPTIVE_ARGUMENT.test(name) ? [] : (asString(value) ?? []),
  );
  return inputs.length > 0 && inputs.every((input) => WAITING_INPUT.test(input));
}

/** `no_result`, `error`, `empty`, `status:` with the state that the content names, or `ok`. */
export function resultClassOf({ result }: Call): string {
  if (!result) return "no_result";
  if (outcomeOf(result).kind === "failed") return "error";
  if (NOTHING_FOUND.test(result.part.content?.trim() ?? "")) return "empty";
  const content = contentOf(result);
  const state = isObject(content) ? (content.status ?? content.state) : undefined;
  return state === undefined || typeof state === "object" ? "ok" : `status:${String(state).trim().toLowerCase()}`;
}

export const isToldToWait = (call: Call): boolean => WAITING_STATE.test(resultClassOf(call));
