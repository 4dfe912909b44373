// Runs a plugin's code so that a fault in it is named as the plugin's, and never passes for a result.

import { isGeneratorObject, isPromise } from "node:util/types";
import { InputError, PluginError, ShapeError, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";

export interface PluginFile {
  /** As the user gave it. */
  readonly path: string;
  readonly url: string;
}

/** The plugin's path, with the line of it that the error last passed through. */
export function placeOfError(error: unknown, { path, url }: PluginFile): string {
  const [, after = ""] = (error instanceof Error ? (error.stack ?? "") : "").split(`${url}:`);
  const line = Number.parseInt(after, 10);
  return Number.isNaN(line) ? path : `${path}:${line}`;
}

/** `what` names the code that ran: "the rule ACME1". A fault that the kit found in the input stays as it is. */
export function toPluginError(error: unknown, what: Wording, plugin: PluginFile): InputError {
  if (error instanceof InputError) return error;
  // It may quote the input. The quotation marks keep it off the list of texts that redaction lets through.
  const { en, zh } = wordedCause(error);
  const fault =
    error instanceof ShapeError
      ? { en: `is wrong: ${en}`, zh: `有误：${zh}` }
      : { en: `threw "${en}"`, zh: `抛出了错误“${zh}”` };
  const place = placeOfError(error, plugin);
  return new PluginError({
    en: `${what.en} (${place}) ${fault.en.replace(/[.?]$/, "")}`,
    zh: `${what.zh}（${place}）${fault.zh.replace(/[。？]$/, "")}`,
  });
}

function digitsOf(this: bigint): string {
  return String(this);
}

export function guarded<Result>(what: Wording, plugin: PluginFile, run: () => Result): Result {
  // While it runs, `JSON.stringify` writes a long integer as text, where it would throw.
  const lent = !("toJSON" in BigInt.prototype) && Reflect.set(BigInt.prototype, "toJSON", digitsOf);
  try {
    return run();
  } catch (error) {
    throw toPluginError(error, what, plugin);
  } finally {
    if (lent) Reflect.deleteProperty(BigInt.prototype, "toJSON");
  }
}

/** As `guarded`, for code that runs each time that an item is asked for. */
export function* guardedItems<Item>(
  what: Wording,
  plugin: PluginFile,
  items: Generator<Item, void>,
): Generator<Item, void> {
  const step = (): IteratorResult<Item, void> => guarded(what, plugin, () => items.next());
  try {
    for (let next = step(); !next.done; next = step()) yield next.value;
  } finally {
    guarded(what, plugin, () => items.return());
  }
}

/** An async function or a generator returns before it has done its work, which would look like a result. */
export function synchronous<Result>(result: Result): Result {
  if (isGeneratorObject(result)) throw new ShapeError({ en: "it must not be a generator.", zh: "它不能是生成器。" });
  if (!isPromise(result)) return result;
  // A rejection that nobody handles would end the process.
  result.catch(() => {});
  throw new ShapeError({ en: "it must not be async.", zh: "它不能是异步的。" });
}
