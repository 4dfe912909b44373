// The shapes that several parts of a plugin have.

import type * as z from "zod";
import { ShapeError } from "../base/errors.js";
import { verbatim, type Wording } from "../base/languages.js";
import { listOf, objectOf, rule, such, text, validated, zodMessage } from "../base/shapes.js";

export function refuse(place: Wording, fault: Wording): never {
  throw new ShapeError({ en: `${place.en} ${fault.en}`, zh: `${place.zh.replace(/[!-~]$/, "$& ")}${fault.zh}` });
}

/** A plugin's own objects are used, and never zod's copies of them. */
export function assertShape(schema: z.ZodType, value: unknown, name: Wording | string): void {
  validated(schema, value, { name, isVariable: true });
}

export const code = such({ en: "a function", zh: "函数" }, (value) => typeof value === "function");

/** Ids go into flags, configuration keys and the anchors of reports. */
export const id = such<string>(
  {
    en: "a letter followed by letters, digits, - and _, such as acme-agent",
    zh: "以字母开头，后接字母、数字、- 和 _ 的文本，例如 acme-agent",
  },
  (value) => typeof value === "string" && /^[A-Za-z][\w-]{0,63}$/.test(value) && !(value in Object.prototype),
);

export function listWithIds<Item extends z.ZodType<{ id: string }>>(item: Item): z.ZodArray<Item> {
  return listOf(item).check(
    rule((items) => {
      const twice = items.find((each, index) => items.findIndex((other) => other.id === each.id) < index);
      return twice && [{ en: `has the id "${twice.id}" twice.`, zh: `中的 ID“${twice.id}”出现了两次。` }];
    }),
  );
}

export const AT_LEAST_ONE = zodMessage({ en: "must hold at least 1.", zh: "至少要有 1 项。" });

const BOTH = objectOf({ en: text, zh: text });

/** One text for every language, or a text in each. */
export const phrase = such(
  {
    en: 'a text that is not blank, or one in each language, as in { en: "…", zh: "…" }',
    zh: '非空文本，或每种语言各一段文本，例如 { en: "…", zh: "…" }',
  },
  (value) => (typeof value === "string" ? text : BOTH).safeParse(value).success,
);

export const phraseOf = (given: Wording | string): Wording =>
  typeof given === "string" ? verbatim(given) : { en: given.en, zh: given.zh };
