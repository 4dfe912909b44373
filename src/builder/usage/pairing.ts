// Finds the calls that each stated total is for.
import { groupBy } from "../../base/collections.js";
import { normalModelName } from "../../model/model-name.js";
import { addCounts, totalUsage } from "../../model/usage.js";
import { type Call, isReply, usageOfCalls } from "./calls.js";
import type { Total } from "./totals.js";

export interface Pair {
  readonly total: Total;
  readonly calls: readonly Call[];
}

export const inputOfCalls = (calls: readonly Call[]): number => usageOfCalls(calls)?.inputTokens ?? 0;

function joined(totals: readonly Total[], model: string | undefined): Total {
  const costs = totals.map(({ cost }) => cost);
  return { model, usage: totalUsage(totals), cost: costs.includes(undefined) ? undefined : addCounts(...costs) };
}

/** A total can be given to one model only if no other replied. */
function asOne(totals: readonly Total[], calls: readonly Call[]): Pair {
  const models = new Set(calls.flatMap(({ record, model }) => (isReply(record) ? [model] : [])));
  const [only = totals[0]?.model] = models;
  return { total: joined(totals, models.size <= 1 && totals.length === 1 ? only : undefined), calls };
}

function byName<Item extends { readonly model?: string }>(items: readonly Item[]): Map<string, Item[]> {
  const names = new Map(
    [...new Set(items.map(({ model }) => model))].map((name) => [name, normalModelName(name ?? "")]),
  );
  return groupBy(items, ({ model }) => names.get(model) ?? "");
}

/**
 * A total may name the model that was asked for, and a reply the one that answered. Such replies belong to the
 * smallest total that has no calls and can hold them.
 */
export function pairTotals(totals: readonly Total[], calls: readonly Call[]): Pair[] {
  if (totals.some(({ model }) => model === undefined)) return [asOne(totals, calls)];
  const unpaired = byName(calls);
  const pairs = Array.from(byName(totals), ([name, same]): Pair => {
    const own = unpaired.get(name) ?? [];
    unpaired.delete(name);
    return { total: joined(same, own[0]?.model ?? same[0]?.model), calls: own };
  });
  const sizeOf = ({ total }: Pair): number => total.usage?.inputTokens ?? 0;
  const others = [...unpaired.values()]
    .map((own) => ({ own, size: inputOfCalls(own) }))
    .filter(({ own, size }) => size > 0 && own.some(({ record }) => isReply(record)))
    .sort((a, b) => b.size - a.size);
  const vacant = pairs.filter((pair) => pair.calls.length === 0).sort((a, b) => sizeOf(a) - sizeOf(b));
  const paired = pairs.filter((pair) => pair.calls.length > 0);
  for (const { own, size } of others) {
    const place = vacant.findIndex((pair) => sizeOf(pair) >= size);
    const [pair] = place < 0 ? [] : vacant.splice(place, 1);
    if (!pair) return [asOne(totals, calls)];
    paired.push({ total: { ...pair.total, model: own[0]?.model }, calls: own });
  }
  return [...paired, ...vacant];
}
