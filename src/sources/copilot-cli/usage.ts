// The totals of each shutdown. Before usage records existed, input was counted only in them.
import { sum } from "../../base/collections.js";
import { asCount, asNumber, asObject } from "../../base/json.js";
import type { At, Thread } from "../../builder/thread.js";
import { inputIn, RunningTotals, type Total, totalsSince } from "../../builder/usage/totals.js";
import { asCost, readUsage } from "../shared/usage.js";

/** An AI credit is a cent. A `cost` counts premium requests, and is no money. */
const NANO_CREDITS_PER_USD = 1e11;

export class Shutdowns {
  /** The replies since the agent last started. */
  replies = 0;
  readonly #running = new RunningTotals();
  #copied: readonly Total[] = [];

  constructor(readonly main: Thread) {}

  add(modelMetrics: unknown, at: At): void {
    const models = Object.entries(asObject(modelMetrics)).map(
      ([model, metrics]) => [model, asObject(metrics)] as const,
    );
    const stated = models.map(([model, { usage, totalNanoAiu }]) => ({
      model,
      usage: readUsage(usage),
      cost: asCost((asNumber(totalNanoAiu) ?? 0) / NANO_CREDITS_PER_USD),
    }));
    const requests = sum(models.map(([, { requests }]) => asCount(asObject(requests).count) ?? 0));
    const totals = requests > 0 ? this.#running.note(stated, this.replies, requests) : this.#running.note(stated);
    this.replies = 0;
    if (at.inherited) this.#copied = totals;
    else if (stated.length > 0)
      this.main.statement = {
        loc: at.loc,
        totals: totalsSince(totals, this.#copied),
        inheritedInput: inputIn(this.#copied),
        scope: "session",
        omits: ["compaction"],
        seq: this.main.messages.length,
      };
  }
}
