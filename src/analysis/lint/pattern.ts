// Patterns in tools.json and in schemas are mostly written for Python, whose syntax and classes differ from ours.
import { lookUp } from "../../base/json.js";

const WORD = "\\p{L}\\p{N}_";
const IN_CLASS: Readonly<Record<string, string>> = { "\\w": WORD, "\\d": "\\p{Nd}", "\\D": "\\P{Nd}", "\\-": "\\-" };
const OUTSIDE: Readonly<Record<string, string>> = {
  "\\w": `[${WORD}]`,
  "\\W": `[^${WORD}]`,
  "\\d": "\\p{Nd}",
  "\\D": "\\P{Nd}",
  "\\b": `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`,
  "\\A": "(?<![^])",
  "\\Z": "(?![^])",
  "(?P<": "(?<",
  "{": "\\{",
  "}": "\\}",
  "]": "\\]",
};
/** A class, a property, an escape, a named group or its reference, a count, or a single sign. */
const TOKEN =
  /\[\^?\]?(?:\\.|[^\\\]]){0,65536}\]?|\\[pP]\{\w{1,256}\}|\\.|\(\?P<|\(\?P=\w{1,256}\)|\{(?:\d{1,16}|\d{0,16},\d{0,16})\}|[{}\]$]/gsu;

/** Python lets any sign be escaped. */
const plain = (token: string): string => (/^\\[^\w^$\\.*+?()[\]{}|/]$|^\\_$/u.test(token) ? token.slice(1) : token);

function translateClass(token: string): string {
  return token.replace(/^(\[\^?)\]/, "$1\\]").replace(/(\\.)(-?)/gsu, (_, escaped: string, dash: string) => {
    const literalDash = dash !== "" && /[wds]/i.test(escaped);
    return (lookUp(IN_CLASS, escaped) ?? plain(escaped)) + (literalDash ? "\\-" : dash);
  });
}

function translate(token: string, multiline: boolean): string {
  if (token.startsWith("[")) return translateClass(token);
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  if (token.startsWith("{,")) return `{0${token.slice(1)}`;
  if (token === "$") return multiline ? token : "(?=\\n?$)";
  return lookUp(OUTSIDE, token) ?? plain(token);
}

/** The pattern as Python reads it. Throws a SyntaxError where it is invalid, or has no translation. */
export function pythonPattern(pattern: string): RegExp {
  const [, flags = "", body = ""] = /^(?:\(\?([imsu]+)\))?(.*)$/s.exec(pattern) ?? [];
  const source = body.replace(TOKEN, (token) => translate(token, flags.includes("m")));
  return new RegExp(source, [...new Set(`${flags}u`)].join(""));
}

/** A schema does not say which language it was written for, so a text passes if it does in either. */
export function schemaPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  const readings = [() => new RegExp(pattern, "u"), () => pythonPattern(pattern)].flatMap((read) => {
    try {
      return [read()];
    } catch {
      return [];
    }
  });
  if (readings.length === 0) throw new SyntaxError("unreadable pattern");
  // The validator tells patterns apart by their text.
  return { test: (text) => readings.some((reading) => reading.test(text)), toString: () => pattern };
}
