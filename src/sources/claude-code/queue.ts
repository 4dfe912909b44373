import { asString, type JsonObject } from "../../base/json.js";
import { type Fate, MAPPED, noise, REPEATED } from "../../builder/fate.js";
import type { At, Thread } from "../../builder/thread.js";
import { isHarnessText } from "./messages.js";

const QUEUE_OPERATION = noise("queue-operation");

/**
 * Prompts that were typed while the agent worked. One that is `dequeue`d comes again as a user record. One that is
 * `remove`d went into the running turn, and some versions write no other record of it.
 */
export class PromptQueue {
  #waiting: (string | undefined)[] = [];
  #delivered: { readonly at: At; readonly content: string }[] = [];
  /** The removals so far, by their time, as they have no uuid. */
  readonly #removals = new Set<string>();

  read({ operation, content }: JsonObject, at: At): Fate {
    if (operation === "enqueue") this.#waiting.push(asString(content));
    else if (operation === "dequeue") this.#waiting.shift();
    else if (operation === "popAll") this.#waiting = [];
    else if (operation === "remove") {
      const [removed] = this.#waiting.splice(Math.max(this.#waiting.indexOf(asString(content)), 0), 1);
      if (removed) return this.#remove(removed, at);
    }
    return QUEUE_OPERATION;
  }

  #remove(content: string, at: At): Fate {
    const removal = `${at.timestamp} ${content}`;
    if (at.timestamp !== undefined && this.#removals.has(removal)) return REPEATED;
    this.#removals.add(removal);
    this.#delivered.push({ at, content });
    return MAPPED;
  }

  /** An attachment holds this prompt, so the queue's copy is not needed. */
  forget(prompt: unknown): void {
    const waiting = this.#waiting.indexOf(asString(prompt));
    const delivered = this.#delivered.findIndex(({ content }) => content === prompt);
    if (delivered >= 0) this.#delivered.splice(delivered, 1);
    else if (waiting >= 0) this.#waiting[waiting] = undefined;
  }

  /** Call it before each reply: what was delivered by then is what the model answers. */
  deliver(thread: Thread): void {
    if (this.#delivered.length === 0) return;
    for (const { at, content } of this.#delivered.splice(0)) {
      if (isHarnessText(content) || /^\s*<[a-z-]+-(notification|message)[ >]/.test(content))
        thread.injected(at, content);
      else thread.prompt(at, content, { queued: true });
    }
  }
}
