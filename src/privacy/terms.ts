// A team's own words to hide: a text file with one on each line.
import { UsageError } from "../base/errors.js";
import { readUserFile } from "../input/user-files.js";

function parseTerms(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const short = lines.findIndex((line) => line.length === 1);
  if (short >= 0)
    throw new UsageError({
      en: `line ${short + 1} has one character, which would match too much. Write the whole word`,
      zh: `第 ${short + 1} 行只有一个字符，会匹配到过多内容。请写出完整的词`,
    });
  const terms = lines.filter((line) => line !== "");
  if (terms.length === 0)
    throw new UsageError({ en: "it has no term. Write one on each line", zh: "其中没有词语。请每行写一个" });
  return terms;
}

export const readTerms = (path: string): string[] => readUserFile(path, parseTerms);
