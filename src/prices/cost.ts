import { getOrCreate, groupBy } from "../base/collections.js";
import type { Part, Trajectory } from "../model/metamodel.js";
import type { Run } from "../model/run/run.js";
import { type Spending, spendingOf } from "../model/spending.js";
import { fillUsage } from "../model/usage.js";
import { BUNDLED_CURRENCY, bundledTariff, bundledVersion } from "./bundled.js";
import { addCharges, type CallCharges, type Charge, callCharges, knownAmount, tokenCharge } from "./charge.js";
import { listedTariff, type Prices, type Tariff } from "./prices.js";

export interface PricedSpending extends Spending {
  readonly charge: Charge;
  /** The charge, or a part of it, is missing from the session's cost. */
  readonly unpriced: boolean;
}

/** Each charge of a session. */
export interface Bill {
  readonly modelCalls: readonly PricedSpending[];
  /** Empty where the price list has neither tools nor a sandbox. */
  readonly toolCalls: ReadonlyMap<Part, CallCharges>;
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
  readonly unpricedModelCalls: number;
  readonly unpricedToolCalls: number;
}

export function pricingOf(prices?: Prices): Pricing {
  return { currency: prices?.currency ?? BUNDLED_CURRENCY, pricingVersion: prices?.version ?? bundledVersion() };
}

type TariffOf = (model: string | undefined, time: string | undefined) => Tariff | undefined;

function tariffsIn(prices: Prices): TariffOf {
  const found = new Map<string | undefined, { tariff?: Tariff }>();
  return (model) => getOrCreate(found, model, () => ({ tariff: listedTariff(prices, model) })).tariff;
}

function priceThread(
  trajectory: Trajectory,
  spent: readonly Spending[],
  tariffOf: TariffOf,
  start?: string,
): PricedSpending[] {
  const sideUsages = new Set(trajectory.sideCalls?.map(({ usage }) => usage));
  const rest = spent.find(({ reply, usage }) => !reply && usage && !sideUsages.has(usage));
  const { inputTokens, outputTokens } = trajectory.usage ?? {};
  // Where the remainder lacks a count that the total has, the replies account for all of it.
  const covered = {
    inputTokens: inputTokens === undefined ? undefined : 0,
    outputTokens: outputTokens === undefined ? undefined : 0,
  };
  const threadStart =
    trajectory.messages.find(({ timestamp, inherited }) => timestamp && !inherited)?.timestamp ?? start;
  const tariffFor = ({ model, reply }: Spending): Tariff | undefined =>
    tariffOf(model, reply?.timestamp ?? threadStart);
  const restCharge = rest && tokenCharge(tariffFor(rest), fillUsage(rest.usage, covered), true);
  const isInRest = ({ usage }: Spending, charge: Charge): boolean =>
    restCharge?.whole === true &&
    (usage === undefined || charge.billionths !== undefined) &&
    (usage?.inputTokens ?? rest?.usage?.inputTokens) !== undefined &&
    (usage?.outputTokens ?? rest?.usage?.outputTokens) !== undefined;
  const calls = spent
    .filter((each) => each !== rest)
    .map((each) => {
      const charge = tokenCharge(each.usage && tariffFor(each), each.usage);
      return { ...each, charge, unpriced: !charge.whole && !isInRest(each, charge) };
    });
  if (!rest || !restCharge) return calls;
  // The remainder of a total is not a call, so it counts as unpriced only if no reply does.
  return [
    ...calls,
    { ...rest, charge: restCharge, unpriced: !restCharge.whole && !calls.some(({ unpriced }) => unpriced) },
  ];
}

function priceTools({ ownCalls }: Run, prices: Prices): Map<Part, CallCharges> {
  return new Map(ownCalls.map(({ part, result }) => [part, callCharges(prices, part, result?.part)]));
}

/** A user's list replaces the bundled one whole, so one bill has one currency and one version. */
export function billOf(run: Run, prices?: Prices): Bill {
  const { model } = run;
  const tariffOf = prices ? tariffsIn(prices) : bundledTariff;
  const threads = [...groupBy(spendingOf(model), ({ trajectory }) => trajectory)];
  return {
    modelCalls: threads.flatMap(([thread, spent]) =>
      priceThread(thread, spent, tariffOf, model.sessions[0]?.startedAt),
    ),
    toolCalls: prices?.tools || prices?.sandbox ? priceTools(run, prices) : new Map(),
  };
}

interface BillTotal extends Pick<Cost, "unpricedModelCalls" | "unpricedToolCalls"> {
  readonly all?: Charge;
  readonly model?: Charge;
  readonly tool?: Charge;
  readonly sandbox?: Charge;
}

export function totalOfBill({ modelCalls, toolCalls }: Bill): BillTotal {
  const calls = [...toolCalls.values()];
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
  const { all, model, tool, sandbox, ...unpriced } = totalOfBill(bill);
  const amount = knownAmount(all);
  return {
    amount,
    ...pricingOf(prices),
    complete: amount !== null && unpriced.unpricedModelCalls + unpriced.unpricedToolCalls === 0,
    components: { model: knownAmount(model), tool: knownAmount(tool), sandbox: knownAmount(sandbox) },
    ...unpriced,
  };
}

/** The estimated cost of a session's own work, with its subagents and side calls. */
export function costOfSession(run: Run, prices?: Prices): Cost {
  return costOfBill(billOf(run, prices), prices);
}
