import { getOrCreate } from "../../base/collections.js";
import { asObject, asString, type JsonObject } from "../../base/json.js";
import type { InputRecord } from "../../input/json-lines.js";
import { actionOf } from "./actions.js";

const keyOf = (record: JsonObject): string => `${actionOf(record)}\0${asString(record.thought)?.trim() ?? ""}`;

/** One copy may have been edited, by redaction for example. It must not pass for a rejected reply. */
function resembles(step: JsonObject, reply: JsonObject): boolean {
  const same = (a: unknown, b: unknown): boolean => Boolean(a) && a === b;
  return same(actionOf(step), actionOf(reply)) || same(step.thought, reply.thought);
}

/** Walks `trajectory` beside `history`. Rejected replies are in the first alone, so the two do not pair by index. */
export class Steps {
  readonly #records: readonly InputRecord[];
  /** The indexes of the steps that say the same, the earliest last. */
  readonly #places = new Map<string, number[]>();
  #next = 0;

  constructor(records: readonly InputRecord[]) {
    this.#records = records;
    for (let index = records.length - 1; index >= 0; index--) {
      getOrCreate(this.#places, keyOf(asObject(records[index]?.value)), () => []).push(index);
    }
  }

  /** Moves past the step that repeats `reply`. */
  advanceTo(reply: JsonObject): { skipped: InputRecord[]; step?: InputRecord } {
    const places = this.#places.get(keyOf(reply));
    let index = places?.pop();
    while (index !== undefined && index < this.#next) index = places?.pop();
    if (index === undefined && resembles(asObject(this.#records[this.#next]?.value), reply)) index = this.#next;
    if (index === undefined) return { skipped: [] };
    const skipped = this.#records.slice(this.#next, index);
    this.#next = index + 1;
    return { skipped, step: this.#records[index] };
  }

  rest(): InputRecord[] {
    return this.#records.slice(this.#next);
  }
}
