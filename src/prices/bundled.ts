// The makers' list prices that come with `@pydantic/genai-prices`. Only its data is used: its own matching takes
// `claude-opus-5-mini` for `claude-opus-5`, and its prices follow the clock.
import { createRequire } from "node:module";
import { join } from "node:path";
import type * as Library from "@pydantic/genai-prices";
import { getOrCreate } from "../base/collections.js";
import { modelNameForms, normalModelName } from "../model/model-name.js";
import type { Service } from "../model/values.js";
import { standardAt, variantAt } from "./periods.js";
import { plainModelName, type Rates, type Tariff, type TieredRates } from "./prices.js";

const PACKAGE = "@pydantic/genai-prices";
const load = createRequire(import.meta.url);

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
    cacheWrite1h: rate("cache_write_1h"),
    reasoning: rate("output_reasoning"),
  };
}

function boundsOf(prices: Library.ModelPrice): number[] {
  const starts = Object.values(prices).flatMap((price) => (typeof price === "object" ? price.tiers : []));
  return [...new Set(starts.map(({ start }) => start))].sort((a, b) => a - b);
}

function tieredRates(prices: Library.ModelPrice): TieredRates | undefined {
  const base = ratesAbove(prices, -1);
  return (
    base && { ...base, tiers: boundsOf(prices).map((above) => ({ ...base, ...ratesAbove(prices, above), above })) }
  );
}

/** A variant lists only what it changes. Without tiers of its own, it has no rate for the standard's long inputs. */
function serviceRates(standard: Library.ModelPrice, variant: Library.ModelPrice): TieredRates | undefined {
  const rates = tieredRates({ ...standard, ...variant });
  return rates && { ...rates, upTo: boundsOf(variant).length > 0 ? undefined : boundsOf(standard)[0] };
}

/** The data has only the cheapest tier of these. Its comment on Zhipu says so, and Bedrock follows Anthropic's tiers. */
const LISTED_UP_TO = [
  { models: /^GLM-(?:4\.5-Air|4\.7|5|5-Turbo|5\.1)$/, tokens: 32_000 },
  { models: /^regional\.anthropic\.claude-sonnet-4-(?:5-)?2025/, tokens: 200_000 },
];

const SERVICES: readonly Service[] = ["fast", "priority", "flex", "batch"];

function tariffAt(model: Library.ModelInfo, time: string | undefined): Tariff | undefined {
  const periods = periodsOf(model);
  const standard = standardAt(model.id, periods, time);
  const rates = standard && tieredRates(standard);
  // A fee for each request is beyond what a tariff can say.
  if (!rates || standard.requests_kcount) return undefined;
  const services = SERVICES.flatMap((service) => {
    const variants = model.price_variants?.filter(({ when }) => (when.service_tier ?? when.processing) === service);
    const variant = variantAt(model.id, periods, variants ?? [], time);
    return variant ? [[service, serviceRates(standard, variant)] as const] : [];
  });
  const searches = standard.web_searches_kcount;
  return {
    ...rates,
    upTo: LISTED_UP_TO.find(({ models }) => models.test(model.id))?.tokens,
    webSearch: typeof searches === "number" ? searches / 1000 : undefined,
    services: Object.fromEntries(services),
  };
}

/** Bedrock charges more for a model that is held to a region. */
const REGIONAL = /(?:^|[/:])(?:us|us-gov|eu|apac|au|ca|jp)\.anthropic\./i;

function findRegional(name: string): Library.ModelInfo | undefined {
  const { findProvider }: typeof Library = load(PACKAGE);
  const isSame = (id: string): boolean =>
    id.startsWith("regional.") && normalModelName(id.slice("regional.".length)) === normalModelName(name);
  return findProvider({ providerId: "aws" })?.models.find(({ id }) => isSame(id));
}

const periodsOf = ({ prices }: Library.ModelInfo): Library.ConditionalPrice[] =>
  Array.isArray(prices) ? prices : [{ prices }];

/** DeepSeek has since pointed these names at other models, and the data has only the first ones' prices. */
const REPOINTED = { names: /^deepseek-(?:chat|reasoner)$/, on: "2025-09-05T16:00" };

interface Entry {
  readonly model?: Library.ModelInfo;
  /** From then on it has no price. */
  readonly until?: string;
  readonly hasHours: boolean;
  readonly tariffs: Map<string | undefined, { readonly tariff?: Tariff }>;
}

const entries = new Map<string, Entry>();

function entryOf(name: string): Entry {
  const model = REGIONAL.test(name) ? findRegional(name) : findModel(name);
  const hasHours =
    model !== undefined && periodsOf(model).some(({ constraint }) => constraint?.type === "time_of_date");
  const until = REPOINTED.names.test(normalModelName(name)) ? REPOINTED.on : undefined;
  return { model, until, hasHours, tariffs: new Map() };
}

/** The price of a model at a time that the log records. */
export function bundledTariff(name: string | undefined, time?: string): Tariff | undefined {
  if (name === undefined) return undefined;
  const { model, until, hasHours, tariffs } = getOrCreate(entries, name, () => entryOf(name));
  if (!model || (until !== undefined && (time ?? until) >= until)) return undefined;
  if (hasHours) return tariffAt(model, time);
  const day = time?.slice(0, 10);
  return getOrCreate(tariffs, day, () => ({ tariff: tariffAt(model, day) })).tariff;
}
