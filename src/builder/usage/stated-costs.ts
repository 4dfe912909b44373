// What a log says its session cost: its totals, and the costs of the calls that no total is for.
import { groupBy, sum } from "../../base/collections.js";
import { normalModelName } from "../../model/model-name.js";
import type { StatedCost } from "../../model/values.js";
import type { Call } from "./calls.js";
import type { Reconciled } from "./reconcile.js";

interface Share {
  readonly model: string | undefined;
  readonly cost: number | undefined;
}

export function statedCostsOf(
  calls: readonly Call[],
  reconciled: readonly Reconciled[],
  agrees: boolean,
): StatedCost[] {
  const covered = new Set<Call["record"]>();
  // A session's total comes last, and holds those of its subagents.
  const totals = reconciled.toReversed().flatMap(({ costs }) =>
    costs.filter((pair) => {
      const before = covered.size;
      for (const { record } of pair.calls) covered.add(record);
      return covered.size > before || pair.calls.length === 0;
    }),
  );
  const shares: Share[] = [
    ...totals.map(({ total: { model, cost } }) => ({ model, cost })),
    ...calls.flatMap(({ record, model }) => (covered.has(record) ? [] : { model, cost: record.usage?.statedCostUsd })),
  ];
  const isByModel = shares.every(({ model }) => model !== undefined);
  const named = [...groupBy(shares, ({ model }) => (isByModel ? model : undefined))];
  return [...groupBy(named, ([model]) => model && normalModelName(model)).values()].flatMap((same) => {
    const costs = same.flatMap(([, own]) => own.map(({ cost }) => cost));
    // Sums of decimal fractions carry binary noise.
    const amount = Number(sum(costs.map((cost) => cost ?? 0)).toPrecision(14));
    if (amount <= 0) return [];
    const withInherited = reconciled.some((each) => each.withInherited) || undefined;
    return {
      amount,
      currency: "USD",
      complete: agrees && !costs.includes(undefined),
      model: same[0]?.[0],
      withInherited,
    };
  });
}
