// Finds dates written in digits, English or Chinese, and normalises them so that equal dates get the same key.
import { CHINESE_NUMERAL, valueOfWords } from "./numbers.js";

/** The key for text with a relative date, such as "tomorrow", from which a model may work out any date. */
export const RELATIVE_DATE = "date:relative";

const numeric = (written: string): number => (/^\d/.test(written) ? Number(written) : valueOfWords(written));
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

function dateKey(year: string | undefined, month: string, day: string): string {
  const fullYear = year === undefined ? "" : numeric(year) % 100;
  return `date:${fullYear}-${MONTHS.indexOf(month) + 1 || numeric(month)}-${numeric(day)}`;
}

const MONTH = `(?<month>${MONTHS.join("|")})[a-z]{0,6}\\.?`;
const DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
const YEAR = "(?:,?[ -](?<year>\\d{4}))?";
const HAN = `(?:\\d{1,4}|${CHINESE_NUMERAL}{1,4})`;
const FORMS = [
  "(?<!\\d)(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})(?!\\d)",
  "(?<!\\d)(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)(?!\\d)",
  "(?<![\\d/.-])(?<month>\\d{1,2})[-/.](?<day>\\d{1,2})(?:[-/.](?<year>\\d{4}|\\d\\d))?(?!\\d)",
  "(?<![\\d/.-])(?<day>\\d{1,2})[-/.](?<month>\\d{1,2})(?:[-/.](?<year>\\d{4}|\\d\\d))?(?!\\d)",
  `\\b${MONTH} (?:the )?${DAY}\\b${YEAR}`,
  `\\b${DAY}(?: of |[ -])${MONTH}${YEAR}`,
  `(?:(?<year>${HAN}) ?年 ?)?(?<month>${HAN}) ?月 ?(?<day>${HAN})`,
].map((form) => new RegExp(form, "g"));
const RELATIVE =
  /\b(?:today|tonight|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|days?|nights?|weeks?|weekend|months?|years?|\d\d?(?:st|nd|rd|th))\b|[今明后昨前][天日晚年]|[周週]|星期|礼拜|[上下本个]月|天[后前内]|月[底初末]/;

export function findDates(folded: string, found: Set<string>): void {
  for (const form of FORMS) {
    for (const { groups: { year, month = "", day = "" } = {} } of folded.matchAll(form))
      found.add(dateKey(year, month, day));
  }
  if (RELATIVE.test(folded)) found.add(RELATIVE_DATE);
}

/** The keys of an ISO date, with and without its year. A time of day after it is not judged. */
export function keysOfDate(folded: string): string[] {
  const [, year, month, day] = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[t ]\d[\d:.+z-]*)?$/.exec(folded) ?? [];
  return month && day ? [dateKey(year, month, day), dateKey(undefined, month, day)] : [];
}
