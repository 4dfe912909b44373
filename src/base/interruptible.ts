// Lets Ctrl-C break into synchronous work, for which a listener would have to wait.
import { isNativeError } from "node:util/types";
import { yieldToSignals } from "./pause.js";

let onInterrupt: (() => void) | undefined;

/** `stop` must end the process, since the work is cut off without its `finally` blocks. */
export function setInterruptHandler(stop: () => void): void {
  onInterrupt = stop;
}

async function interruptibly<Result>(work: () => Result): Promise<Result> {
  const { runInNewContext } = await import("node:vm");
  // The listeners are taken off meanwhile, and a signal that has already come would be lost.
  await yieldToSignals();
  try {
    return runInNewContext("work()", { work }, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    // It is an error of the other context, and no instance of our `Error`.
    if (isNativeError(error) && "code" in error && error.code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") onInterrupt?.();
    throw error;
  }
}

/** Each break point costs a thread, so only the first item gets one: a file of many sessions pauses between them. */
async function* withFirstInterruptible<Item>(items: Iterable<Item>): AsyncGenerator<Item, void> {
  const iterator = items[Symbol.iterator]();
  try {
    for (let step = await interruptibly(() => iterator.next()); !step.done; step = iterator.next()) yield step.value;
  } finally {
    iterator.return?.();
  }
}

export function interruptible<Item>(
  items: Iterable<Item>,
  isLong: () => boolean,
): Iterable<Item> | AsyncIterable<Item> {
  return onInterrupt && isLong() ? withFirstInterruptible(items) : items;
}
