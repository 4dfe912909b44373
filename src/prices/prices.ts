import { fitsPattern } from "../base/wildcard.js";
import { modelNameForms, withPlainVersion } from "../model/model-name.js";

/** Prices of a million tokens. A kind that has no rate of its own costs what the input or output around it does. */
export interface Rates {
  readonly input: number;
  readonly output: number;
  readonly cacheRead?: number;
  readonly cacheWrite?: number;
  readonly reasoning?: number;
}

export interface Tariff extends Rates {
  /** In rising order. The last tier that a call's input is `above` prices the whole call. */
  readonly tiers?: readonly (Rates & { readonly above: number })[];
}

/** Names, or patterns with `*`, in the user's order. */
export type Listed<Value> = readonly (readonly [pattern: string, value: Value])[];

/** A user's price list, as plain data. What it has no section for is no part of a cost. */
export interface Prices {
  readonly currency: string;
  readonly version: string;
  readonly models?: Listed<Tariff>;
  /** The price of one call. */
  readonly tools?: Listed<number>;
  readonly sandbox?: { readonly perSecond: number; readonly tools: readonly string[] };
}

/** The entry for the first of `names` that has its own, or else the first whose pattern fits. */
export function listedFor<Value>(list: Listed<Value>, names: readonly string[]): Value | undefined {
  const [own] = names.flatMap((name) => list.filter(([pattern]) => pattern === name));
  return (own ?? list.find(([pattern]) => names.some((name) => fitsPattern(name, pattern))))?.[1];
}

export const plainModelName = (name: string): string => withPlainVersion(name.trim().toLowerCase());

/** A model with no name fits only `*`. */
export function listedTariff({ models = [] }: Prices, model: string | undefined): Tariff | undefined {
  const list = models.map(([pattern, tariff]) => [plainModelName(pattern), tariff] as const);
  return listedFor(list, model ? modelNameForms(model).map(withPlainVersion) : [""]);
}
