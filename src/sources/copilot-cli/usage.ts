// Token counts. Before usage records existed, input was counted only in the totals of each shutdown.
import { asCount, asObject } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At } from "../../builder/thread.js";
import { addUsage } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";

const COUNTS = ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens", "reasoningTokens"] as const;

/** The cache is inside the input already. */
export function usageOf(value: unknown): Usage {
  return Object.fromEntries(COUNTS.map((name) => [name, asCount(asObject(value)[name])]));
}

export class Totals {
  #latest: { at: At; usage: Usage } | undefined;
  #copied: Usage = {};
  #perCall = false;

  /** From here on every call has a record of its own. */
  markPerCall(): void {
    this.#perCall = true;
  }

  /** Each shutdown counts from the session's start. */
  shutdown(modelMetrics: unknown, at: At): void {
    const models = Object.values(asObject(modelMetrics)).map((model) => usageOf(asObject(model).usage));
    const usage = models.reduce<Usage | undefined>(addUsage, undefined);
    if (!usage || this.#perCall) return;
    if (at.inherited) this.#copied = usage;
    else this.#latest = { at, usage };
  }

  /** The totals do not tell agents apart, so the main thread takes the input of all. */
  applyTo({ main }: SessionBuilder, hasSubagents: boolean): void {
    if (!this.#latest) return;
    const { at, usage } = this.#latest;
    const own = usageOf(
      Object.fromEntries(COUNTS.map((name) => [name, (usage[name] ?? Number.NaN) - (this.#copied[name] ?? 0)])),
    );
    const input = { ...own, outputTokens: undefined, reasoningTokens: undefined };
    if (this.#perCall) main.sideCall(at, "other", input);
    else main.statedUsage = hasSubagents ? input : own;
  }
}
