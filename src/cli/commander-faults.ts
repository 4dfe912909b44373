// Commander words its own faults in English, and has no hook for another language.
import type { Wording } from "../base/languages.js";

// biome-ignore format: one message a line
const IN_CHINESE: readonly (readonly [RegExp, string])[] = [
  [/^error: unknown option '(.*)'$/m, "错误：没有 $1 这个选项。"],
  [/^error: unknown command '(.*)'$/m, "错误：没有 $1 这个命令。"],
  [/^error: missing required argument '(.*)'$/m, "错误：缺少必需的参数 <$1>。"],
  [/^error: option '(.*)' argument missing$/m, "错误：选项 $1 缺少值。"],
  [/^error: required option '(.*)' not specified$/m, "错误：缺少必需的选项 $1。"],
  [/^error: option '(.*)' cannot be used with option '(.*)'$/m, "错误：选项 $1 不能与 $2 同时使用。"],
  [/^error: too many arguments(?: for '.*?')?\. Expected (\d+) arguments? but got (\d+).*$/m, "错误：参数过多：最多 $1 个，实际给了 $2 个。"],
  [/^error: option '(.*?)' argument '(.*)' is invalid\. /s, "错误：选项 $1 的值“$2”无效。"],
  [/Allowed choices are (.*)\.$/m, "可选：$1。"],
  [/\n\(Did you mean (?:one of )?(.*)\?\)$/m, "是否想用 $1？"],
];

export function commanderFault(en: string): Wording {
  return { en, zh: IN_CHINESE.reduce((text, [pattern, zh]) => text.replace(pattern, zh), en) };
}
