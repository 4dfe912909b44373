// Finds what the linter says in English alone.
import { stringifyJson } from "../src/base/long-integers.js";

/** What Chinese leaves in Latin letters. A word with a digit, a dot or an underscore is a name, and needs no entry. */
const TERMS = new Set(
  "schema json draft token url http id git shell heredoc xargs ctrl c terminal bench usd ref prices integer anyof oneof not multipleof".split(
    " ",
  ),
);

/** Those of these wordings whose Chinese is missing, or holds an English word that is neither quoted nor in `input`. */
export function notInChinese(wordings, input?: unknown) {
  let source: string | undefined;
  const isGiven = (word: string) => {
    source ??= stringifyJson(input) ?? "";
    return source.includes(word);
  };
  const hasEnglish = (zh: string) =>
    (zh.replace(/“[^”]*”|`[^`]*`|"[^"]*"/g, "").match(/[\w.]+/g) ?? []).some(
      (word) => /^[a-z]+\.?$/i.test(word) && !TERMS.has(word.toLowerCase()) && !isGiven(word),
    );
  return wordings.filter(({ en, zh = "" }) => !en || !/\p{Script=Han}/u.test(zh) || hasEnglish(zh));
}

/** All that a lint result says to a person. */
export const wordingsIn = ({ findings, suppressions, coverage }) => [
  ...findings.map(({ summary, summaryZh }) => ({ en: summary, zh: summaryZh })),
  ...suppressions.map(({ reason, reasonZh }) => ({ en: reason, zh: reasonZh })),
  ...coverage.map(({ unit, unitZh }) => ({ en: unit, zh: unitZh })),
];
