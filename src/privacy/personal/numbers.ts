// Phone numbers, and the numbers of Chinese identity cards.
import { endOfMatch, type Span } from "../spans.js";

/** Digits inside a word, a decimal, an id or a path are no number of their own. */
const START = String.raw`(?:(?<![\w.%+/#-])|(?<=\\[nrt]))`;
const END = String.raw`(?![\w%]|[.-]\d)`;

const MOBILE = String.raw`(?:\+86[ -]?|\(\+?86\) ?|0086[ -]?|86-?)?1(?:3\d|4[5-9]|5[0-35-9]|6[2567]|7[0-8]|8\d|9[0-35-9])(?:\d{8}|[ -]\d{4}[ -]\d{4})`;
const LANDLINE = String.raw`(?:0(?:10|2\d|[3-9]\d\d)-|\(0(?:10|2\d|[3-9]\d\d)\) ?)[2-8]\d{6,7}`;
const NORTH_AMERICAN = String.raw`(?:\+?1[ -])?(?:\([2-9]\d\d\) ?|[2-9]\d\d-)[2-9]\d\d-\d{4}`;
const INTERNATIONAL = String.raw`\+[1-9]\d{0,2}(?:[ -]?\(\d{1,4}\)[ -]?\d{1,8}|[ -]\d{1,12}|\d{9,12})(?:[ -]\d{2,8}){0,4}`;
const PHONE = new RegExp(`${START}(?:${MOBILE}|${LANDLINE}|${NORTH_AMERICAN}|${INTERNATIONAL})${END}`, "g");

const LABEL = /(?:phone|mobile|\btel|\bcell|\bfax|电话|手机|座机|联系方式)(?:[_ -]?(?:number|no)|号码?)?$/i;
const LABELLED = new RegExp(
  String.raw`(?<=${LABEL.source.slice(0, -1)}(?:[\\"' :=：是为]{1,8}))\(?\d[\d ().-]{5,18}\d${END}`,
  "gi",
);
const WHOLE = /^\+?[\d ().-]{7,20}$/;
/** What a number of eleven digits more often is. */
const QUANTITY =
  /(?<=(?:id|size|bytes|count|total|time|seed|offset|length|memory|nonce|[nmu]s)\W{0,6})|\d+ ?(?:bytes|[nmu]?s\b)/iy;
/** A line that a diff adds is no country code. */
const IN_DIFF = /(?<=(?:^|\n|\\n))\+(?!86)[\d ]*(?:\n|\\n)[ +-]/y;

const digitsOf = (text: string): string => text.replace(/\D/g, "");

function isPhone(text: string, { index, 0: number }: RegExpExecArray): boolean {
  const { length } = digitsOf(number);
  if (/^\d+$/.test(number)) return Number(number) % 1024 !== 0 && endOfMatch(QUANTITY, text, index) < 0;
  return length >= 10 && length <= 15 && endOfMatch(IN_DIFF, text, index) < 0 && !/\d{4}-\d\d-\d\d/.test(number);
}

const spanOf = ({ index, 0: found }: RegExpExecArray): Span => ({ start: index, end: index + found.length });

/** `name` is the key under which the text stands in structured data. */
export function findPhones(text: string, name = ""): Span[] {
  if (!/\d{3}/.test(text)) return [];
  if (LABEL.test(name) && WHOLE.test(text)) return [{ start: 0, end: text.length }];
  if (/^\d+$/.test(text) && /(?:id|size|bytes|count|total|time|seed|offset)$/i.test(name)) return [];
  const labelled = [...text.matchAll(LABELLED)].filter(([number]) => digitsOf(number).length >= 7);
  return [...[...text.matchAll(PHONE)].filter((match) => isPhone(text, match)), ...labelled].map(spanOf);
}

/** A province, a date of birth, a serial number, and the check digit of GB 11643. */
const IDENTITY =
  /(?:(?<![A-Za-z\d.])|(?<=\\[nrt]))(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\d{4}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dXx](?![A-Za-z\d])/g;

function hasCheckDigit(number: string): boolean {
  return [...number].reduce((sum, digit) => (2 * sum + (/x/i.test(digit) ? 10 : Number(digit))) % 11, 0) === 1;
}

export function findIdentityNumbers(text: string): Span[] {
  return [...text.matchAll(IDENTITY)].filter(([number]) => hasCheckDigit(number)).map(spanOf);
}
