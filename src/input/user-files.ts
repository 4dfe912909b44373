// The small files that a user writes: tools.json, configurations, baselines, cases, price lists and plugins.

import { UsageError, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { describeBytes, LIMITS } from "../base/limits.js";
import { firstBytes, storedChunks } from "./bytes.js";
import { decoded } from "./decoders/table.js";

/** It may be a pipe or a device, whose size shows only in reading. */
function userText(path: string): string {
  const bytes = firstBytes(decoded(storedChunks(path), path), LIMITS.settingsBytes + 1);
  if (bytes.length <= LIMITS.settingsBytes) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  throw new UsageError({
    en: `it is larger than the limit of ${describeBytes(LIMITS.settingsBytes)}`,
    zh: `文件超过 ${describeBytes(LIMITS.settingsBytes)} 的上限`,
  });
}

const notJson = ({ message }: SyntaxError): Wording => ({
  en: `it is not valid JSON (${message})`,
  zh: `不是合法的 JSON（${message}）`,
});

/** A parser's message may end in a line with a caret under the fault. */
const closed = (cause: string, stop: string): string => cause.trimEnd().replace(/(?<![.?^。？])$/, stop);

/** Whatever goes wrong in reading or parsing becomes a UsageError that names the file. */
export function readUserFile<Value>(path: string, parse: (text: string) => Value): Value {
  try {
    return parse(userText(path));
  } catch (error) {
    const { en, zh } = error instanceof SyntaxError ? notJson(error) : wordedCause(error);
    throw new UsageError({ en: `Cannot use ${path}: ${closed(en, ".")}`, zh: `无法使用 ${path}：${closed(zh, "。")}` });
  }
}
