// The totals in a stream's `result` lines.
import { asObject, asObjects, type JsonObject } from "../../base/json.js";
import type { At, Thread } from "../../builder/thread.js";
import { byModel, inputIn, RunningTotals, type Statement, type Total } from "../../builder/usage/totals.js";
import { addCounts } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import { asCost } from "../shared/usage.js";
import { totalsByModel } from "./usage.js";

/** How a dialect counts in a result's `usage`. */
export interface ResultUsage {
  /** It is of the whole session so far, and not of the main thread's last run. */
  readonly isRunning: boolean;
  usage(value: unknown): Usage;
}

export class Results {
  readonly #main: Thread;
  readonly #dialect: ResultUsage;
  readonly #running = new RunningTotals();
  #sum: readonly Total[] = [];
  #cost: number | undefined;
  #firstSeq = 0;

  constructor(main: Thread, dialect: ResultUsage) {
    this.#main = main;
    this.#dialect = dialect;
  }

  restart(): void {
    this.#firstSeq = this.#main.messages.length;
  }

  add(result: JsonObject, { loc }: At): void {
    this.#main.statement = { loc, seq: this.#main.messages.length, ...this.#totalsWith(result) };
    this.restart();
  }

  #totalsWith(result: JsonObject): Pick<Statement, "totals" | "scope" | "onlyCompared"> {
    const seen = inputIn(this.#main.messages.slice(this.#firstSeq));
    const usage = this.#dialect.usage(result.usage);
    const cost = asCost(result.total_cost_usd ?? result.cost_usd);
    // `modelUsage` goes on from the runs that this one resumed, which the stream need not hold.
    const added = totalsByModel(result.model_usage_since_last_result);
    if (added.length > 0) return { totals: this.#added(added), scope: "session" };
    const models = totalsByModel(result.modelUsage);
    if (inputIn(models) > 0) {
      const hasCosts = asObjects(Object.values(asObject(result.modelUsage))).some((own) => "costUSD" in own);
      return { totals: this.#running.note(hasCosts ? models : [...models, { cost }], seen), scope: "session" };
    }
    if (this.#dialect.isRunning) {
      // What is beyond the replies may be earlier runs. Where a subagent ran, only this total has its tokens.
      const onlyCompared = this.#main.links.length === 0;
      return { totals: this.#running.note([{ usage, cost }], seen), scope: "session", onlyCompared };
    }
    // The cost runs on within a process, and so falls only where another has started.
    this.#cost = cost !== undefined && cost >= (this.#cost ?? 0) ? cost : addCounts(this.#cost, cost);
    return { totals: [...this.#added([{ usage }]), { cost: this.#cost }] };
  }

  #added(totals: readonly Total[]): readonly Total[] {
    this.#sum = byModel([...this.#sum, ...totals]);
    return this.#sum;
  }
}
