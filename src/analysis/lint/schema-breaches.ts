// The ways in which a value breaks a JSON Schema, in words. The validator gives the English.

import type { ErrorObject } from "ajv";
import { asObject, type JsonObject, lookUp } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { stringifyJson } from "../../base/long-integers.js";
import { joined } from "../../base/words.js";

export interface Breach {
  readonly path: string;
  readonly keyword: string;
  readonly message: string;
  readonly messageZh: string;
}

const ROOT = "(root)";
const MOST_LISTED = 10;

type InChinese = (params: JsonObject) => string;

const quote = (value: unknown): string => stringifyJson(value);
const bound: InChinese = ({ comparison, limit }) => `必须 ${comparison} ${limit}`;
const mostItems: InChinese = ({ limit }) => `不能多于 ${limit} 项`;
const dependent: InChinese = ({ property, deps }) => `有字段 ${property} 时必须同时有字段 ${deps}`;

/** By the validator's keyword, from the parameters of its error. */
const CHINESE: Readonly<Record<string, InChinese>> = {
  type: ({ type }) => `必须是 ${[type].flat().join(" 或 ")} 类型`,
  required: ({ missingProperty }) => `缺少必填字段 ${quote(missingProperty)}`,
  additionalProperties: ({ additionalProperty }) => `不能有额外的字段 ${quote(additionalProperty)}`,
  unevaluatedProperties: ({ unevaluatedProperty }) => `不能有未定义的字段 ${quote(unevaluatedProperty)}`,
  enum: ({ allowedValues }) => `必须是以下值之一：${quote(allowedValues)}`,
  const: () => "必须等于规定的常量",
  minimum: bound,
  maximum: bound,
  exclusiveMinimum: bound,
  exclusiveMaximum: bound,
  multipleOf: ({ multipleOf }) => `必须是 ${multipleOf} 的倍数`,
  minLength: ({ limit }) => `不能少于 ${limit} 个字符`,
  maxLength: ({ limit }) => `不能多于 ${limit} 个字符`,
  pattern: ({ pattern }) => `必须匹配正则表达式 "${pattern}"`,
  minItems: ({ limit }) => `不能少于 ${limit} 项`,
  maxItems: mostItems,
  items: mostItems,
  additionalItems: mostItems,
  unevaluatedItems: mostItems,
  uniqueItems: ({ first, again }) => `不能有重复项（下标 ${first} 和 ${again} 的两项相同）`,
  contains: ({ minContains, maxContains }) =>
    `必须有至少 ${minContains} 项${maxContains === undefined ? "" : `、至多 ${maxContains} 项`}符合要求`,
  minProperties: ({ limit }) => `不能少于 ${limit} 个字段`,
  maxProperties: ({ limit }) => `不能多于 ${limit} 个字段`,
  propertyNames: ({ propertyName }) => `不能有名为 ${quote(propertyName)} 的字段`,
  dependencies: dependent,
  dependentRequired: dependent,
  anyOf: () => "必须符合 anyOf 中的某一个 schema",
  oneOf: () => "必须恰好符合 oneOf 中的一个 schema",
  not: () => "不能符合 not 中的 schema",
  "false schema": () => "不允许出现",
};

export function breachOf({ instancePath, keyword, message = "is not allowed", params }: ErrorObject): Breach {
  const { additionalProperty, unevaluatedProperty, allowedValues } = asObject(params);
  const detail = additionalProperty ?? unevaluatedProperty ?? allowedValues;
  return {
    path: instancePath || ROOT,
    keyword,
    message: detail === undefined ? message : `${message}: ${quote(detail)}`,
    messageZh: lookUp(CHINESE, keyword)?.(params) ?? `不符合 ${keyword} 的要求`,
  };
}

export function describeBreach({ path, message, messageZh }: Breach): Wording {
  return { en: `${path} ${message}`, zh: path === ROOT ? `顶层${messageZh}` : `${path} ${messageZh}` };
}

/** A missing field comes first: it is what a misspelt one should have been. */
export function describeBreaches(breaches: readonly Breach[]): Wording {
  const isMissing = ({ keyword }: Breach): number => Number(keyword === "required");
  const listed = breaches.toSorted((a, b) => isMissing(b) - isMissing(a)).slice(0, MOST_LISTED);
  const { en, zh } = joined(listed.map(describeBreach), { en: "; ", zh: "；" });
  const more = breaches.length - listed.length;
  return more > 0 ? { en: `${en} (and ${more} more)`, zh: `${zh}（另有 ${more} 处）` } : { en, zh };
}

/** Under TraceLint's keys. */
export const breachEvidence = (breaches: readonly Breach[]): JsonObject[] =>
  breaches.map(({ path, keyword, message }) => ({ path, keyword, message }));
