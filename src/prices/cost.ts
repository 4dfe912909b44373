import { sum } from "../base/collections.js";
import type { Part, Trajectory } from "../model/metamodel.js";
import type { Run } from "../model/run/run.js";
import { isOwnCall, unresolved } from "../model/usage.js";
import { bundledVersion } from "./bundled.js";
import { addCharges, BILLION, type CallCharges, type Charge, callCharges, knownAmount, lacking } from "./charge.js";
import { estimatesOf, type PricedSpending } from "./estimate.js";
import { type Prices, USD } from "./prices.js";
import { type BilledSpending, type CostDifference, withStatedCosts } from "./stated.js";

/** Each charge of a session. */
export interface Bill {
  readonly modelCalls: readonly BilledSpending[];
  /** Empty where the price list has neither tools nor a sandbox. */
  readonly toolCalls: ReadonlyMap<Part, CallCharges>;
  readonly differences: readonly CostDifference[];
}

export interface Pricing {
  readonly currency: string;
  readonly pricingVersion: string;
}

interface Cost extends Pricing {
  /** The sum of what could be priced, or null if nothing could. It is a lower bound unless `complete`. */
  readonly amount: number | null;
  readonly complete: boolean;
  readonly components: Readonly<Record<"model" | "tool" | "sandbox", number | null>>;
  /** The part of the amount that the log states, for calls that have no price. */
  readonly fromLog: number | null;
  readonly unpricedModelCalls: number;
  readonly unpricedToolCalls: number;
}

export function pricingOf(prices?: Prices): Pricing {
  const versions = [prices?.version ?? [], !prices || prices.extends ? bundledVersion() : []].flat();
  return { currency: prices?.currency ?? USD, pricingVersion: versions.join(" + ") };
}

/** A thread can lack calls that nothing names. That counts as one call with no price, if none of its others does. */
function gapsIn(trajectories: readonly Trajectory[], estimates: readonly PricedSpending[]): BilledSpending[] {
  const marked = new Set(estimates.flatMap(({ trajectory, unpriced }) => (unpriced ? trajectory : [])));
  return trajectories.flatMap((trajectory) => {
    if (!trajectory.usage?.incomplete || marked.has(trajectory)) return [];
    const [first] = unresolved(trajectory.discrepancies);
    const model = first && (first.model ?? trajectory.messages.find(isOwnCall)?.model);
    return { trajectory, model, isOverall: true, charge: lacking("total"), unpriced: "total" as const };
  });
}

function priceTools({ ownCalls }: Run, prices: Prices): Map<Part, CallCharges> {
  return new Map(ownCalls.map(({ part, result }) => [part, callCharges(prices, part, result?.part)]));
}

/** One bill has one currency. What the log states in another is left out. */
export function billOf(run: Run, prices?: Prices): Bill {
  const { trajectories } = run.model;
  const estimates = estimatesOf(run.model, prices);
  const toolCalls = prices?.tools || prices?.sandbox ? priceTools(run, prices) : new Map<Part, CallCharges>();
  const tools = addCharges([...toolCalls.values()].flatMap(({ tool, sandbox }) => [tool, sandbox]))?.billionths ?? 0;
  const lines = [...estimates, ...gapsIn(trajectories, estimates)];
  return { toolCalls, ...withStatedCosts(trajectories[0], lines, prices?.currency ?? USD, tools) };
}

interface BillTotal extends Pick<Cost, "unpricedModelCalls" | "unpricedToolCalls"> {
  readonly all?: Charge;
  readonly model?: Charge;
  readonly tool?: Charge;
  readonly sandbox?: Charge;
}

export function totalOfCharges(modelCalls: readonly BilledSpending[], calls: readonly CallCharges[]): BillTotal {
  const model = addCharges(modelCalls.map(({ charge }) => charge));
  const tool = addCharges(calls.map((call) => call.tool));
  const sandbox = addCharges(calls.map((call) => call.sandbox));
  return {
    all: addCharges([model, tool, sandbox]),
    model,
    tool,
    sandbox,
    unpricedModelCalls: modelCalls.filter(({ unpriced }) => unpriced).length,
    unpricedToolCalls: calls.filter((call) => call.tool?.whole === false || call.sandbox?.whole === false).length,
  };
}

export function costOfBill(bill: Bill, prices?: Prices): Cost {
  const { all, model, tool, sandbox, ...unpriced } = totalOfCharges(bill.modelCalls, [...bill.toolCalls.values()]);
  const amount = knownAmount(all);
  return {
    amount,
    ...pricingOf(prices),
    complete: amount !== null && unpriced.unpricedModelCalls + unpriced.unpricedToolCalls === 0,
    components: { model: knownAmount(model), tool: knownAmount(tool), sandbox: knownAmount(sandbox) },
    fromLog: sum(bill.modelCalls.map(({ fromLog = 0 }) => fromLog)) / BILLION || null,
    ...unpriced,
  };
}

/** The cost of a session's own work, with its subagents and side calls. */
export function costOfSession(run: Run, prices?: Prices): Cost {
  return costOfBill(billOf(run, prices), prices);
}
