import { fitsPattern } from "../base/wildcard.js";
import { modelNameForms, withPlainVersion } from "../model/model-name.js";
import type { Service } from "../model/values.js";

/** Prices of a million tokens. Reads, writes and reasoning with no rate cost what the input or output around them does. */
export interface Rates {
  readonly input: number;
  readonly output: number;
  readonly cacheRead?: number;
  readonly cacheWrite?: number;
  readonly cacheWrite1h?: number;
  readonly reasoning?: number;
}

export interface TieredRates extends Rates {
  /** In rising order. The last tier that a call's input is `above` prices the whole call. */
  readonly tiers?: readonly (Rates & { readonly above: number })[];
  /** A longer input has no rate. */
  readonly upTo?: number;
}

export interface Tariff extends TieredRates {
  /** The price of one search. */
  readonly webSearch?: number;
  readonly services?: Readonly<Partial<Record<Service, TieredRates>>>;
}

/** Names, or patterns with `*`, in the user's order. */
export type Listed<Value> = readonly (readonly [pattern: string, value: Value])[];

/** A user's price list, as plain data. What it has no section for is no part of a cost. */
export interface Prices {
  readonly currency: string;
  readonly version: string;
  /** A model that it does not list has its bundled price. */
  readonly extends?: "bundled";
  readonly models?: Listed<Tariff>;
  /** The price of one call. */
  readonly tools?: Listed<number>;
  readonly sandbox?: { readonly perSecond: number; readonly tools: readonly string[] };
}

/** The currency of the bundled prices, and of the costs that agents state. */
export const USD = "USD";

export const sameCurrency = (a: string, b: string): boolean => a.toUpperCase() === b.toUpperCase();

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
