import * as z from "zod";
import { isNumeric } from "../base/long-integers.js";
import { among, amount, listOf, mapOf, objectOf, rule, text, versionOne } from "../base/shapes.js";
import { parseSettings } from "../base/yaml-settings.js";
import { readUserFile } from "../input/user-files.js";
import { type Prices, plainModelName, type Rates, sameCurrency, type TieredRates, USD } from "./prices.js";

const RATES = {
  input: amount,
  output: amount,
  cacheRead: amount.optional(),
  cacheWrite: amount.optional(),
  cacheWrite1h: amount.optional(),
  reasoning: amount.optional(),
};

const TIERED = { ...RATES, tiers: listOf(objectOf({ ...RATES, above: amount })).optional() };

const wholeTiers = rule((rates: TieredRates) => {
  const { tiers = [] } = rates;
  for (const [index, tier] of tiers.entries()) {
    if (tier.above <= (tiers[index - 1]?.above ?? -1))
      return [
        { en: "must be greater than that of the tier before it.", zh: "必须大于前一档。" },
        "tiers",
        index,
        "above",
      ];
    // A cache's discount must not vanish in a tier by oversight.
    const lacking = (Object.keys(RATES) as (keyof Rates)[]).find((key) => key in rates && tier[key] === undefined);
    if (lacking)
      return [
        { en: `lacks ${lacking}, which its model has. Add it.`, zh: `缺少其模型已有的 ${lacking}。请补上。` },
        "tiers",
        index,
      ];
  }
  return undefined;
});

const SERVICE = objectOf(TIERED).check(wholeTiers).optional();

const TARIFF = objectOf({
  ...TIERED,
  webSearch: amount.optional(),
  services: objectOf({ fast: SERVICE, priority: SERVICE, flex: SERVICE, batch: SERVICE, regional: SERVICE }).optional(),
}).check(wholeTiers);

const distinctModels = rule((models: object) => {
  const seen = new Set<string>();
  const again = Object.keys(models).find((name) => seen.size === seen.add(plainModelName(name)).size);
  return (
    again !== undefined && [
      { en: "names the same model as an earlier entry. Remove one.", zh: "与前面的某一项是同一个模型。请删去一个。" },
      again,
    ]
  );
});

const name = z.preprocess((value) => (isNumeric(value) ? String(value) : value), text.trim());

const PRICE_LIST = objectOf({
  schemaVersion: versionOne,
  currency: name,
  version: name,
  extends: among(["bundled"]).optional(),
  models: mapOf(TARIFF)
    .check(distinctModels)
    .transform((models) => Object.entries(models)),
  tools: mapOf(amount)
    .transform((tools) => Object.entries(tools))
    .optional(),
  sandbox: objectOf({ perSecond: amount, tools: listOf(name).default(["*"]) }).optional(),
}).check(
  rule(
    (list) =>
      list.extends !== undefined &&
      !sameCurrency(list.currency, USD) && [
        {
          en: `must be ${USD} in a list that extends the bundled one, since currencies never mix. Convert your rates, or remove "extends".`,
          zh: `在扩展内置价目表时必须是 ${USD}，因为不同货币不能混用。请换算费率，或删去 "extends"。`,
        },
        "currency",
      ],
  ),
);

/** Reads a price list in YAML or JSON. A fault in it is a `UsageError` that names its line and field. */
export function loadPrices(path: string): Prices {
  const { schemaVersion: _, ...prices } = readUserFile(path, (source) =>
    parseSettings(source, PRICE_LIST, { en: "the price list", zh: "价目表" }, ["version"]),
  );
  return prices;
}
