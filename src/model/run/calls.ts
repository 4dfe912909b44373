// Whether two calls are the same, and the command that one ran.
import { createHash } from "node:crypto";
import { getOrCreate } from "../../base/collections.js";
import { asObject, canonicalJson, isObject } from "../../base/json.js";
import { isNumeric } from "../../base/long-integers.js";
import type { Part } from "../metamodel.js";

/** Arguments that differ between two tries of the same call. `time` is not among them: it is often a real argument. */
const VOLATILE_ARGUMENT = /^(timestamp|ts|request_?id|nonce|idempotency_key|trace_?id|span_id)$/i;

/** Longer keys are digested: they would fill memory, and V8 hashes a very long string by its length alone. */
const LONGEST_KEY = 1024;
const SAMPLED_CHARACTERS = 24;

/** Equal for calls with the same tool and arguments. Undefined where the arguments were not recorded. */
export function callKey({ toolName, arguments: args, rawArguments }: Part): string | undefined {
  if (args === undefined && rawArguments === undefined) return undefined;
  const lasting =
    isObject(args) && Object.keys(args).some((key) => VOLATILE_ARGUMENT.test(key))
      ? Object.fromEntries(Object.entries(args).filter(([key]) => !VOLATILE_ARGUMENT.test(key)))
      : args;
  const key = `${toolName} ${args === undefined ? rawArguments : canonicalJson(lasting)}`;
  return key.length > LONGEST_KEY ? createHash("sha256").update(key).digest("base64") : key;
}

/** A small integer that is equal for equal values, and reads only a few characters of each text. */
function sketchOf(value: unknown): number {
  let sketch = 0;
  if (typeof value === "string") {
    const stride = Math.ceil(value.length / SAMPLED_CHARACTERS);
    sketch = value.length;
    for (let at = value.length - 1; at >= 0; at -= stride) sketch = (Math.imul(sketch, 31) + value.charCodeAt(at)) | 0;
  } else if (Array.isArray(value)) {
    for (const item of value) sketch = (Math.imul(sketch, 31) + sketchOf(item)) | 0;
  } else if (isObject(value)) {
    // A sum, since the order of the keys must not matter.
    for (const key in value) if (!VOLATILE_ARGUMENT.test(key)) sketch = (sketch + sketchOf(value[key])) | 0;
  } else if (isNumeric(value)) sketch = Number(value) | 0;
  return sketch;
}

/**
 * For each call, the position of the first that has its `callKey`, or undefined if it has none.
 * A key is made at most once, and only for a call that resembles another.
 */
export function firstEqualCalls(calls: readonly Part[]): (number | undefined)[] {
  const firstBySketch = new Map<number, { unkeyed?: Part; readonly position: number }>();
  const firstByKey = new Map<string | undefined, number>();
  return calls.map((call, position) => {
    const args = call.arguments === undefined ? call.rawArguments : call.arguments;
    if (args === undefined) return undefined;
    const first = getOrCreate(firstBySketch, sketchOf(args) ^ sketchOf(call.toolName), () => ({
      unkeyed: call,
      position,
    }));
    if (first.position === position) return position;
    if (first.unkeyed) firstByKey.set(callKey(first.unkeyed), first.position);
    first.unkeyed = undefined;
    return getOrCreate(firstByKey, callKey(call), () => position);
  });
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
