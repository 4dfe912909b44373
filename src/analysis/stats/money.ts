import { BILLION, type Charge } from "../../prices/charge.js";

/** Two whole numbers, since billionths alone would stop being exact at nine million of a currency. */
export type Money = { costUnits: number | null; costBillionths: number | null };

export function moneyOf(charge: Charge | undefined): Money {
  const billionths = charge?.billionths;
  if (billionths === undefined) return { costUnits: null, costBillionths: null };
  return { costUnits: Math.floor(billionths / BILLION), costBillionths: billionths % BILLION };
}

/** `cost` is the sum of what could be priced, or null if nothing could. */
export type Costed<Row> = Omit<Row, keyof Money> & { readonly cost: number | null };

export function costed<Row extends Money>({ costUnits, costBillionths, ...row }: Row): Costed<Row> {
  return { ...row, cost: costUnits === null ? null : (costUnits * BILLION + (costBillionths ?? 0)) / BILLION };
}
