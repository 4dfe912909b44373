// What a command did not read, as its reports show it.
import type { Language, Wording } from "../base/languages.js";
import { type Content, markup } from "../base/markup.js";
import { counted, grouped } from "../base/words.js";
import { reasonIn, type Skip } from "../input/skips.js";
import type { TestSuite } from "./junit.js";
import { QC_WORDS } from "./qc-words.js";

/** Each is named on standard error, and in the report. */
export function skippedLines(skipped: readonly Skip[], language: Language): string[] {
  const [all, copies] = [skipped.length, skipped.filter(({ copyOf }) => copyOf !== undefined).length];
  const words: Wording = {
    en: `Not read: ${grouped(all)} skipped${copies > 0 ? `, with ${counted(copies, "copy", "copies")}` : ""}.`,
    zh: `未读取：已跳过 ${grouped(all)} 项${copies > 0 ? `，其中 ${grouped(copies)} 项是副本` : ""}。`,
  };
  return all > 0 ? [words[language]] : [];
}

export function skippedSuites(skipped: readonly Skip[], language: Language): TestSuite[] {
  const cases = skipped.map((skip) => ({
    name: skip.input,
    outcome: { kind: "skipped", message: reasonIn(skip, language) } as const,
  }));
  return cases.length > 0 ? [{ name: QC_WORDS.notRead[language], cases }] : [];
}

export function skippedSection(skipped: readonly Skip[], language: Language): Content {
  const rows = skipped.map(
    (skip) => markup`<tr><td><code>${skip.input}</code></td><td>${reasonIn(skip, language)}</td></tr>\n`,
  );
  return rows.length > 0 && markup`<section><h2>${QC_WORDS.notRead[language]}</h2><table>${rows}</table></section>\n`;
}
