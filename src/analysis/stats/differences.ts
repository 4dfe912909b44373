// Where a session's figures are not those that its log states.
import type { Model } from "../../model/document.js";
import type { Discrepancy } from "../../model/values.js";
import { BILLION } from "../../prices/charge.js";
import type { Bill } from "../../prices/cost.js";
import type { Cause } from "../../prices/stated.js";
import { amountOf, type Money, moneyOf } from "./money.js";

type Subject = {
  source: string;
  model: string | null;
  sessions: number;
};

export type TokenDifference = Subject & {
  count: Discrepancy["count"];
  cause: NonNullable<Discrepancy["cause"]> | null;
  stated: number;
  counted: number;
};
export type CostDifferenceRow = Subject & { currency: string; cause: Cause } & Money<"stated" | "ours">;
export type CostDifference = Omit<CostDifferenceRow, keyof Money<"stated" | "ours">> & {
  stated: number | null;
  ours: number | null;
};

export function tokenDifferences(source: string, { trajectories }: Model): TokenDifference[] {
  const seen = new Set<string>();
  return trajectories.flatMap(({ discrepancies = [] }) =>
    discrepancies.map(({ model = null, count, cause = null, stated, counted }) => {
      const sessions = seen.size < seen.add(`${count} ${model} ${cause}`).size ? 1 : 0;
      return { source, model, count, cause, sessions, stated, counted };
    }),
  );
}

export function costDifferences(source: string, { differences, modelCalls }: Bill): CostDifferenceRow[] {
  const [only = null, other] = new Set(modelCalls.flatMap(({ model }) => model ?? []));
  return differences.map(({ stated: { model, currency, amount }, ours, cause }) => ({
    source,
    model: model ?? (other === undefined ? only : null),
    currency,
    cause,
    sessions: 1,
    ...moneyOf("stated", Math.round(amount * BILLION)),
    ...moneyOf("ours", ours),
  }));
}

export function withAmounts(row: CostDifferenceRow): CostDifference {
  const { statedUnits, statedBillionths, oursUnits, oursBillionths, ...rest } = row;
  return { ...rest, stated: amountOf(statedUnits, statedBillionths), ours: amountOf(oursUnits, oursBillionths) };
}
