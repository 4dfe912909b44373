import { asCount, type JsonObject } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Loc } from "../../model/values.js";

/** Steps are numbered without gaps, so their ids show one that is missing or written twice. */
export class StepOrder {
  readonly #session: SessionBuilder;
  #previous: JsonObject | undefined;
  #expected: number | undefined;

  constructor(session: SessionBuilder, firstId?: number) {
    this.#session = session;
    this.#expected = firstId;
  }

  /** False for a repeat of the step before. A gap is reported as a loss. */
  admits(step: JsonObject, loc: Loc): boolean {
    const id = asCount(step.step_id);
    const previous = this.#previous;
    if (id !== undefined && step.step_id === previous?.step_id && JSON.stringify(step) === JSON.stringify(previous))
      return false;
    if (id !== undefined && id > (this.#expected ?? id))
      this.#session.lose("Step", loc, "the step numbers skip, so steps are missing before this one");
    this.#previous = step;
    this.#expected = id === undefined ? undefined : id + 1;
    return true;
  }
}
