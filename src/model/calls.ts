// What rules and checks both need to know of a call.
import { asObject, canonicalJson, isObject } from "../base/json.js";
import type { Part } from "./metamodel.js";

/** Arguments that differ between two tries of the same call. `time` is not among them: it is often a real argument. */
const VOLATILE_ARGUMENT = /^(timestamp|ts|request_?id|nonce|idempotency_key|trace_?id|span_id)$/i;

/** Equal for calls with the same tool and arguments. Undefined where the arguments were not recorded. */
export function callKey({ toolName, arguments: args, rawArguments }: Part): string | undefined {
  if (args === undefined) return rawArguments === undefined ? undefined : `${toolName} ${rawArguments}`;
  const lasting = isObject(args)
    ? Object.fromEntries(Object.entries(args).filter(([key]) => !VOLATILE_ARGUMENT.test(key)))
    : args;
  return `${toolName} ${canonicalJson(lasting)}`;
}

/** The command that a shell call ran, given as text or as a list of words. */
export function commandOf({ arguments: args }: Part, argument: string): string | undefined {
  const command = typeof args === "string" ? args : asObject(args)[argument];
  if (!Array.isArray(command)) return typeof command === "string" ? command : undefined;
  const [shell, flag, script] = command;
  const runsScript =
    /(^|\/)(ba|z|da)?sh$/.test(String(shell)) && /^-\w*c$/.test(String(flag)) && typeof script === "string";
  // Some agents take a list of whole commands, and others the words of one.
  return runsScript ? script : command.join(String(shell).includes(" ") ? "\n" : " ");
}
