import { BILLION } from "../../prices/charge.js";

/** Two whole numbers, since billionths alone would stop being exact at nine million of a currency. */
export type Money<Name extends string> = Record<`${Name}Units` | `${Name}Billionths`, number | null>;

export function moneyOf<Name extends string>(name: Name, billionths: number | undefined): Money<Name> {
  const [units, rest] =
    billionths === undefined ? [null, null] : [Math.floor(billionths / BILLION), billionths % BILLION];
  return { [`${name}Units`]: units, [`${name}Billionths`]: rest } as Money<Name>;
}

/** A partial file of an earlier release lacks some amounts. */
export function amountOf(units: number | null = null, billionths: number | null = null): number | null {
  return units === null ? null : (units * BILLION + (billionths ?? 0)) / BILLION;
}

export type Costs = Money<"cost" | "fromLogs" | "stated">;

export type Costed<Row> = Omit<Row, keyof Costs> & {
  /** The sum of the next two, or null if nothing could be priced. */
  readonly cost: number | null;
  /** By the price list. */
  readonly estimatedCost: number | null;
  /** What the logs state for calls that the price list cannot price. */
  readonly costFromLogs: number | null;
  /** All that the logs state in this currency, for priced calls too. */
  readonly statedCost: number | null;
};

export function costed<Row extends Costs>(row: Row): Costed<Row> {
  const { costUnits, costBillionths, fromLogsUnits, fromLogsBillionths, statedUnits, statedBillionths, ...rest } = row;
  const [cost, costFromLogs] = [amountOf(costUnits, costBillionths), amountOf(fromLogsUnits, fromLogsBillionths)];
  const own = amountOf((costUnits ?? 0) - (fromLogsUnits ?? 0), (costBillionths ?? 0) - (fromLogsBillionths ?? 0));
  const estimatedCost = costFromLogs === null ? cost : own || null;
  return { ...rest, cost, estimatedCost, costFromLogs, statedCost: amountOf(statedUnits, statedBillionths) };
}
