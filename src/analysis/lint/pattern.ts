// Patterns in tools.json and in schemas are mostly written for Python, whose syntax and classes differ from ours.
import { lookUp } from "../../base/json.js";
import { linearPattern } from "../../base/linear-pattern.js";
import { PYTHON_ANCHORS, UNICODE_WORD as WORD } from "../../base/pattern-outline.js";

const IN_CLASS: Readonly<Record<string, string>> = { "\\w": WORD, "\\d": "\\p{Nd}", "\\D": "\\P{Nd}", "\\-": "\\-" };
const OUTSIDE: Readonly<Record<string, string>> = {
  "\\w": `[${WORD}]`,
  "\\W": `[^${WORD}]`,
  "\\d": "\\p{Nd}",
  "\\D": "\\P{Nd}",
  "\\b": PYTHON_ANCHORS.boundary,
  "\\A": PYTHON_ANCHORS.start,
  "\\Z": PYTHON_ANCHORS.end,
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
  if (token === "$") return multiline ? token : PYTHON_ANCHORS.lastLineEnd;
  return lookUp(OUTSIDE, token) ?? plain(token);
}

/** The pattern as Python reads it. Throws a SyntaxError where it is invalid, or has no translation. */
export function pythonPattern(pattern: string): RegExp {
  const [, flags = "", body = ""] = /^(?:\(\?([imsu]+)\))?(.*)$/s.exec(pattern) ?? [];
  const source = body.replace(TOKEN, (token) => translate(token, flags.includes("m")));
  return new RegExp(source, [...new Set(`${flags}u`)].join(""));
}

export class UnreadablePattern extends SyntaxError {
  constructor(readonly pattern: string) {
    super("unreadable pattern");
  }
}

/** Whether the text matches, or undefined where the linear engine cannot say. `spend` is told the steps beforehand. */
export type SchemaPattern = (text: string, spend?: (steps: number) => void) => boolean | undefined;

/** Even to parse a longer one can take seconds. */
const LONGEST_PATTERN = 4000;
/** The pattern's size times the text's length, which is what a match takes at worst. */
const MAX_WORK = 50_000_000;
/** The worst is rare, so work counts for less than the validator's own steps. */
const WORK_IN_A_STEP = 50;

/** A schema does not say which language it was written for, so a text passes if it does in either. */
export function schemaPattern(pattern: string): SchemaPattern {
  if (pattern.length > LONGEST_PATTERN) return () => undefined;
  const readings = [() => new RegExp(pattern, "u"), () => pythonPattern(pattern)].flatMap((read) => {
    try {
      return [read()];
    } catch {
      return [];
    }
  });
  if (readings.length === 0) throw new UnreadablePattern(pattern);
  return (text, spend) => {
    let isDecided = true;
    for (const reading of readings) {
      const linear = linearPattern(reading);
      const work = linear ? linear.size * (text.length + 1) : Number.POSITIVE_INFINITY;
      if (work <= MAX_WORK) spend?.(work / WORK_IN_A_STEP);
      const matches = work <= MAX_WORK ? linear?.test(text) : undefined;
      if (matches) return true;
      isDecided &&= matches === false;
    }
    return isDecided ? false : undefined;
  };
}
