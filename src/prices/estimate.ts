// What each model call of a session costs by a price list.
import { getOrCreate, groupBy, sum } from "../base/collections.js";
import type { Model } from "../model/document.js";
import type { Trajectory } from "../model/metamodel.js";
import { normalModelName } from "../model/model-name.js";
import { type Spending, spendingOf } from "../model/spending.js";
import { bundledTariff } from "./bundled.js";
import { type Charge, type InputRange, type Lack, tokenCharge } from "./charge.js";
import { listedTariff, type Prices, type Tariff } from "./prices.js";

export interface PricedSpending extends Spending {
  readonly charge: Charge;
  /** Why the charge, or a part of it, is missing from the session's cost. */
  readonly unpriced?: Lack;
}

type TariffOf = (model: string | undefined, time: string | undefined) => Tariff | undefined;

function tariffsIn(prices: Prices | undefined): TariffOf {
  if (!prices) return bundledTariff;
  const found = new Map<string | undefined, { tariff?: Tariff }>();
  return (model, time) =>
    getOrCreate(found, model, () => ({ tariff: listedTariff(prices, model) })).tariff ??
    (prices.extends && bundledTariff(model, time));
}

export const modelKey = ({ model }: Pick<Spending, "model">): string => normalModelName(model ?? "");

/** A remainder holds the output of the replies that it covers, and may hold whole calls of any size up to its own. */
function rangeOfRemainder({ usage }: Spending, covered: readonly Spending[]): InputRange {
  const sizes = covered.flatMap((reply) => reply.usage?.inputTokens ?? []);
  if (usage?.inputTokens !== 0 || sizes.length === 0) sizes.push(0, usage?.inputTokens ?? Infinity);
  return [sizes.reduce((a, b) => Math.min(a, b)), sizes.reduce((a, b) => Math.max(a, b))];
}

/** The replies that a remainder covers are priced if it is. It then counts as no call of its own. */
function withRemainders(calls: readonly PricedSpending[], covered: ReadonlyMap<string, unknown>): PricedSpending[] {
  const lacks = new Map(
    calls.flatMap((call) => (call.isRemainder && call.unpriced ? [[modelKey(call), call.unpriced]] : [])),
  );
  return calls.map((call) => {
    if (call.isRemainder) return covered.has(modelKey(call)) || !call.model ? { ...call, unpriced: undefined } : call;
    if (!call.reply?.countedElsewhere || call.unpriced !== "count") return call;
    return { ...call, unpriced: lacks.get(modelKey(call)) ?? lacks.get("") };
  });
}

export function estimatesOf(session: Model, prices?: Prices): PricedSpending[] {
  const tariffOf = tariffsIn(prices);
  const spent = spendingOf(session);
  const starts = new Map<Trajectory, string | undefined>(
    session.trajectories.map((trajectory) => [
      trajectory,
      trajectory.messages.find(({ timestamp, inherited }) => timestamp && !inherited)?.timestamp,
    ]),
  );
  const covered = groupBy(
    spent.filter(({ reply }) => reply?.countedElsewhere),
    modelKey,
  );
  const unlisted = sum(spent.map(({ isRemainder, usage }) => (isRemainder ? (usage?.inputTokens ?? 0) : 0)));
  const rangeOf = (call: Spending): InputRange | undefined => {
    if (call.isRemainder) return rangeOfRemainder(call, covered.get(modelKey(call)) ?? []);
    return call.reply?.countedElsewhere && call.usage?.inputTokens === undefined ? [0, unlisted] : undefined;
  };
  const priced = spent.map((call) => {
    const { model, usage, trajectory, timestamp } = call;
    const time = timestamp ?? starts.get(trajectory) ?? session.sessions[0]?.startedAt;
    const charge = tokenCharge(usage && tariffOf(model, time), usage, rangeOf(call));
    return { ...call, charge, unpriced: charge.lack };
  });
  return covered.size > 0 ? withRemainders(priced, covered) : priced;
}
