// The `final_metrics` of a v1 trajectory and of its continuations.
import { asName, asObjects, type JsonObject } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import { byModel, inputIn, RunningTotals, type Total, totalsSince } from "../../builder/usage/totals.js";
import { type Loc, type SideCall, TURN_ENDS, within } from "../../model/values.js";
import { totalOf, usageOf } from "./content.js";
import { ownExtra } from "./extra.js";

const SIDE_PURPOSES: readonly SideCall["purpose"][] = ["compaction", "title", "discarded", "remainder"];

export class V1Totals {
  readonly #running = new RunningTotals();

  constructor(
    readonly thread: Thread,
    readonly isMain: boolean,
  ) {}

  add(document: JsonObject, loc: Loc, repeated: readonly Total[]): void {
    const { thread } = this;
    const { sideCalls, incomplete, turnEndReason } = ownExtra(document);
    thread.turnEnd = TURN_ENDS.find((end) => end === turnEndReason) ?? thread.turnEnd;
    thread.lacksCalls ||= incomplete === true;
    // trajkit's export lists the model calls that have no step.
    for (const { purpose, model, metrics, timestamp } of asObjects(sideCalls)) {
      const known = SIDE_PURPOSES.find((each) => each === purpose) ?? "other";
      thread.sideCall({ loc, timestamp: fromIso(timestamp) }, known, usageOf(metrics), asName(model));
    }
    // Some producers count a subagent in its parent's totals, and others do not.
    if (!this.isMain && thread.links.length > 0) return;
    const steps = asObjects(document.steps).flatMap((step) =>
      step.is_copied_context ? [] : { usage: usageOf(step.metrics) },
    );
    const stated = [totalOf(document.final_metrics)];
    const isSumOfSteps = inputIn(stated) === inputIn(steps);
    const totals = this.#running.note(isSumOfSteps ? totalsSince(stated, byModel(repeated)) : stated, inputIn(steps));
    const own = { loc: within(loc, "final_metrics"), totals };
    // Another producer's totals are those of steps, and lack the calls in Anthropic's `iterations`.
    thread.statement = sideCalls
      ? own
      : { ...own, scope: this.isMain ? "either" : "thread", mayInherit: true, omits: ["other", "compaction"] };
  }
}
