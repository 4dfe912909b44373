// Finds numbers written in digits, English or Chinese, and normalises them so that equal values get the same key.
import { lookUp } from "../../../base/json.js";

/** The sign is left out, since prose gives it in words. Rounding hides the error of scaling. */
export const numberKey = (value: number): string =>
  `number:${Math.abs(Number.isInteger(value) ? value : Number(value.toPrecision(15)))}`;

// biome-ignore format: a table
const SCALES: Readonly<Record<string, number>> = {
  "%": 0.01, k: 1e3, m: 1e6, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9,
  十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8,
};
const ONES =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const NUMERALS: ReadonlyMap<string, number> = new Map([
  ...ONES.split(" ").map((word, value) => [word, value] as const),
  ...TENS.split(" ").map((word, index) => [word, 20 + index * 10] as const),
  ...[..."零一二三四五六七八九"].map((word, value) => [word, value] as const),
  ["两", 2],
  ["〇", 0],
]);

const ENGLISH = `(?:${`${ONES} ${TENS} hundred thousand million billion`.replaceAll(" ", "|")})\\b`;
export const CHINESE_NUMERAL = "[零〇一二两三四五六七八九十百千万萬亿億]";
const IN_WORDS = new RegExp(`\\b${ENGLISH}(?:(?: and |[ -])${ENGLISH}){0,15}|${CHINESE_NUMERAL}{1,24}`, "g");
const IN_DIGITS =
  /(\d{1,30}(?:[.,]\d{1,30}|[ '_]\d{3}(?!\d)){0,8})(?: ?([%百千万萬亿億]|(?:k|m|thousand|[mb]illion)\b))?/g;

export function valueOfWords(words: string): number {
  let [total, group, digits] = [0, 0, 0];
  const inEnglish = /^[a-z]/.test(words);
  for (const word of inEnglish ? words.split(/ and |[ -]/) : words) {
    const scale = lookUp(SCALES, word);
    if (scale === undefined) digits = digits * (inEnglish ? 1 : 10) + (NUMERALS.get(word) ?? 0);
    else if (scale < (inEnglish ? 1e3 : 1e4)) [group, digits] = [group + (digits || 1) * scale, 0];
    else [total, group, digits] = [total + (group + digits || 1) * scale, 0, 0];
  }
  return total + group + digits;
}

/** A separator may group thousands, start the decimals or divide two numbers, so every interpretation counts. */
function readingsOf(written: string): number[] {
  if (/^\d+$/.test(written)) return [Number(written)];
  const readings = written.split(/[, ]/).map(Number);
  if (/^\d{1,3}(?:[, '_]\d{2,3})*[, '_]\d{3}(?:\.\d+)?$/.test(written))
    readings.push(Number(written.replace(/[, '_]/g, "")));
  if (/^\d+(?:[. ]\d{3})*(?:,\d+)?$/.test(written))
    readings.push(Number(written.replace(/[. ]/g, "").replace(",", ".")));
  return readings;
}

export function findNumbers(folded: string, found: Set<string>): void {
  for (const [, written = "", unit] of folded.matchAll(IN_DIGITS)) {
    for (const value of readingsOf(written)) {
      found.add(numberKey(value));
      if (unit) found.add(numberKey(value * (lookUp(SCALES, unit) ?? 1)));
    }
  }
  for (const [words] of folded.matchAll(IN_WORDS)) found.add(numberKey(valueOfWords(words)));
}
