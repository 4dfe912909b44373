import { asCount, type JsonObject } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { Sequence } from "../../builder/sequence.js";
import type { Thread } from "../../builder/thread.js";
import type { Loc } from "../../model/values.js";

/** Steps are numbered without gaps, so their ids show one that is missing or written again. */
export class StepOrder {
  readonly #sequence: Sequence;
  /** The latest step with each id, and its text once that was needed. */
  readonly #steps = new Map<number, { readonly step: JsonObject; text?: string }>();

  constructor(thread: Thread) {
    this.#sequence = new Sequence(thread, "step_id");
  }

  /** False for a repeat of an earlier step. */
  admits(step: JsonObject, loc: Loc): boolean {
    const id = asCount(step.step_id);
    this.#sequence.addOrNext(id, loc);
    if (id === undefined) return true;
    const earlier = this.#steps.get(id);
    if (earlier) earlier.text ??= stringifyJson(earlier.step);
    if (earlier && earlier.text === stringifyJson(step)) return false;
    this.#steps.set(id, { step });
    return true;
  }

  finish(firstId: number | undefined): void {
    this.#sequence.finish(firstId);
  }
}
