import { UsageError } from "./errors.js";
import type { Wording } from "./languages.js";
import { didYouMean } from "./words.js";

export const OR_PLUGIN: Wording = {
  en: " If it comes from a plugin, add --plugin FILE.",
  zh: "如果它来自插件，请加上 --plugin FILE。",
};

/** What a user chooses by name, with the Chinese for it. */
const KINDS = {
  check: "检查项",
  fault: "故障类型",
  "form of arguments": "参数形式",
  format: "格式",
  gate: "判定条件",
  language: "语言",
  preset: "档位",
  redaction: "脱敏方式",
  rule: "规则",
  sample: "示例",
  source: "来源",
  split: "拆分方式",
  tier: "级别",
  tool: "工具",
  trainer: "训练框架",
} as const;

/** The word as one of the choices. Any other throws a UsageError that names the nearest. */
export function oneOf<Choice extends string>(
  kind: keyof typeof KINDS,
  word: string,
  choices: readonly Choice[],
  hint?: Wording,
): Choice {
  const found = choices.find((choice) => choice === word);
  if (found !== undefined) return found;
  const { en, zh } = didYouMean(word, choices);
  throw new UsageError({
    en: `There is no ${kind} "${word}". ${en}${hint?.en ?? ""}`,
    zh: `没有“${word}”这个${KINDS[kind]}。${zh}${hint?.zh ?? ""}`,
  });
}

/** The item with this id, likewise. */
export function withId<Item extends { readonly id: string }>(
  kind: keyof typeof KINDS,
  id: string,
  items: readonly Item[],
  hint?: Wording,
): Item {
  const ids = items.map((item) => item.id);
  return items[ids.indexOf(oneOf(kind, id, ids, hint))] as Item;
}
