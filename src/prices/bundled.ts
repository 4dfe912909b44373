// The makers' list prices that come with `@pydantic/genai-prices`. Only its data is used: its own matching takes
// `claude-opus-5-mini` for `claude-opus-5`, and its prices follow the clock.
import { createRequire } from "node:module";
import { join } from "node:path";
import type * as Library from "@pydantic/genai-prices";
import { getOrCreate } from "../base/collections.js";
import { modelNameForms } from "../model/model-name.js";
import { plainModelName, type Rates, type Tariff } from "./prices.js";

const PACKAGE = "@pydantic/genai-prices";
const load = createRequire(import.meta.url);

export const BUNDLED_CURRENCY = "USD";

let version: string | undefined;
export function bundledVersion(): string {
  version ??= `genai-prices@${load(join(load.resolve(PACKAGE), "../../package.json")).version}`;
  return version;
}

/** Routes on which the maker's price is not what is paid. */
const OTHER_TERMS = /:free$|^(?:ollama|ollama_chat|lm_?studio|hosted_vllm|vllm|local)[:/]/i;

/** Whether a rule spells out this whole name. A rule for a prefix or a part names only that text itself. */
function spells(rule: Library.MatchLogic, name: string): boolean {
  if ("or" in rule) return rule.or.some((each) => spells(each, name));
  if ("and" in rule) return false;
  if ("regex" in rule) return !/\.[*+]/.test(rule.regex) && new RegExp(`^(?:${rule.regex})$`).test(name);
  return Object.values(rule).some((text) => plainModelName(text) === plainModelName(name));
}

function findModel(name: string): Library.ModelInfo | undefined {
  if (OTHER_TERMS.test(name)) return undefined;
  const { findProvider }: typeof Library = load(PACKAGE);
  for (const form of modelNameForms(name)) {
    const models = findProvider({ modelId: form })?.models ?? [];
    const found =
      models.find(({ id }) => spells({ equals: id }, form)) ?? models.find(({ match }) => spells(match, form));
    if (found) return found;
  }
  return undefined;
}

function ratesAbove(prices: Library.ModelPrice, tokens: number): Rates | undefined {
  const rate = (key: string): number | undefined => {
    const price = prices[`${key}_mtok`];
    return typeof price === "object"
      ? (price.tiers.findLast(({ start }) => start <= tokens)?.price ?? price.base)
      : price;
  };
  const [input, output] = [rate("input"), rate("output")];
  if (input === undefined || output === undefined) return undefined;
  return {
    input,
    output,
    cacheRead: rate("cache_read"),
    cacheWrite: rate("cache_write"),
    reasoning: rate("output_reasoning"),
  };
}

function toTariff(prices: Library.ModelPrice): Tariff | undefined {
  const base = ratesAbove(prices, -1);
  // A fee for each request is beyond what a tariff can say.
  if (!base || prices.requests_kcount) return undefined;
  const starts = Object.values(prices).flatMap((price) => (typeof price === "object" ? price.tiers : []));
  const bounds = [...new Set(starts.map(({ start }) => start))].sort((a, b) => a - b);
  return { ...base, tiers: bounds.map((above) => ({ ...base, ...ratesAbove(prices, above), above })) };
}

interface Period {
  readonly constraint: Library.ConditionalPrice["constraint"];
  readonly tariff: Tariff | undefined;
}

function periodsOf(name: string): Period[] {
  const prices = findModel(name)?.prices ?? [];
  const periods: Library.ConditionalPrice[] = Array.isArray(prices) ? prices : [{ prices }];
  return periods.map(({ constraint, prices }) => ({ constraint, tariff: toTariff(prices) }));
}

/** With no date, the latest price holds. With no hour in UTC, so does the daytime price, which is the one with hours. */
function holdsAt({ constraint }: Period, time: string | undefined): boolean {
  if (!constraint || time === undefined) return true;
  if (constraint.type === "start_date") return time >= constraint.start_date;
  if (!time.endsWith("Z")) return true;
  const clock = (text: string): number => new Date(`2000-01-02T${text}`).getTime() % 86_400_000;
  const [now, start, end] = [clock(time.slice(11)), clock(constraint.start_time), clock(constraint.end_time)];
  return start <= end ? now >= start && now < end : now >= start || now < end;
}

const periodsByName = new Map<string, Period[]>();

/** The price of a model at a time that the log records. */
export function bundledTariff(model: string | undefined, time?: string): Tariff | undefined {
  if (model === undefined) return undefined;
  return getOrCreate(periodsByName, model, () => periodsOf(model)).findLast((period) => holdsAt(period, time))?.tariff;
}
