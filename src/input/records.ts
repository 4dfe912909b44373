// A JSON file as records, whether it was saved as one document, as a list or as lines.

import { InputError, UnreadableFileError, wordedCause } from "../base/errors.js";
import { asArray, isObject, parseLoggedJson } from "../base/json.js";
import type { Wording } from "../base/languages.js";
import { type Loc, within } from "../model/values.js";
import { textOf } from "./bytes.js";
import type { InputFile } from "./file.js";
import { type InputRecord, jsonLinesOf, type RecordOptions } from "./json-lines.js";
import { linesOf } from "./lines.js";
import { Sieve } from "./sieve.js";

type Layout =
  | { readonly kind: "lines" }
  | { readonly kind: "document"; readonly value: unknown }
  /** `fault` says why a file that starts like JSON does not parse. */
  | { readonly kind: "text"; readonly fault?: Wording };

/** A record that comes this early shows JSON Lines. After a longer banner, so many more lines are looked at. */
const LINES_BEFORE_A_RECORD = 8;
const LINES_AFTER_A_BANNER = 200;

function describeSyntaxError(text: string, error: SyntaxError): Wording {
  const position = Number(/at position (\d+)/.exec(error.message)?.[1] ?? Number.NaN);
  if (position >= text.trimEnd().length || error.message.includes("end of JSON")) {
    return {
      en: "its JSON is cut off before the end. Copy the file again once the agent has finished",
      zh: "其 JSON 在结束前被截断。请等智能体结束后重新复制文件",
    };
  }
  const line = Number.isNaN(position) ? undefined : text.slice(0, position).split("\n").length;
  return {
    en: `its JSON is not valid${line ? ` at line ${line}` : ""}. Repair it, or copy the file again`,
    zh: `其 JSON ${line ? `在第 ${line} 行` : ""}不合法。请修复，或重新复制文件`,
  };
}

const opensAValue = (line: string): boolean => line.startsWith("{") || line.startsWith("[");

const opensLines = ([first = "", second = ""]: readonly string[]): boolean =>
  (first === "{}" || first === "[]") && opensAValue(second);

/** A file of another kind needs no repair. A source that the user chose may be given one. */
function describeOtherKind(file: InputFile): Wording | undefined {
  const opening = openingLines(file);
  if (opensLines(opening))
    return { en: "it is JSON Lines, and not one JSON document", zh: "这是 JSON Lines，不是单个 JSON 文档" };
  return opensAValue(opening[0] ?? "{") ? undefined : { en: "it is not JSON", zh: "不是 JSON" };
}

/** The one JSON value that a file holds. */
export function documentOf(file: InputFile): unknown {
  const text = textOf(file);
  try {
    return parseLoggedJson(text);
  } catch (error) {
    // The parser's own message quotes the input.
    throw error instanceof SyntaxError
      ? new InputError(describeOtherKind(file) ?? describeSyntaxError(text, error))
      : error;
  }
}

/** The start and end of the first two lines that are not blank. */
function openingLines(file: InputFile): string[] {
  const found: string[] = [];
  for (const { text, damage } of linesOf(file)) {
    const trimmed = damage === "too-long" ? "{" : text.trim();
    if (trimmed !== "" && found.push(trimmed.slice(0, 1) + trimmed.slice(1).slice(-1)) === 2) break;
  }
  return found;
}

/** Whether records make up nearly all that follows the plain lines, as they do not in a text that quotes a few. */
function goesOnAsRecords(file: InputFile): boolean {
  let [records, others] = [0, 0];
  for (const { value } of jsonLinesOf(file)) {
    if (isObject(value)) records++;
    else others++;
    if (records + others === LINES_AFTER_A_BANNER) break;
  }
  return others < records && others <= 2 + records / 10;
}

function opensWithRecord(file: InputFile): boolean {
  let damagedLine: number | undefined;
  let seen = 0;
  for (const { value, loc, damage, leadingLines = 0 } of jsonLinesOf(file)) {
    seen += leadingLines;
    if (seen > LINES_BEFORE_A_RECORD) return leadingLines > 0 && goesOnAsRecords(file);
    if (damage) damagedLine = loc.line;
    else if (typeof value === "object" && value && loc.line !== damagedLine) return true;
    seen++;
  }
  return false;
}

export function layoutOf(file: InputFile): Layout {
  if (file.isLines) return { kind: "lines" };
  const opening = openingLines(file);
  const [first = ""] = opening;
  file.isLines = opensLines(opening);
  if (file.isLines) return { kind: "lines" };
  let fault: Wording | undefined;
  if (opensAValue(first)) {
    try {
      return { kind: "document", value: documentOf(file) };
    } catch (error) {
      if (error instanceof UnreadableFileError) throw error;
      fault = wordedCause(error);
    }
  }
  // A list that was cut off can have whole items on lines of their own.
  return first !== "[" && opensWithRecord(file) ? { kind: "lines" } : { kind: "text", fault };
}

/** The items of the list at `path` inside the record at `loc`, as records of their own. */
export function itemsOf(list: unknown, loc: Loc, ...path: readonly (string | number)[]): InputRecord[] {
  const base = within(loc, ...path);
  return asArray(list).map((value, index) => ({ value, loc: within(base, index) }));
}

/** The location of a whole document. */
export function rootOf(file: InputFile): Loc {
  return { file: file.label, pointer: "" };
}

/** The location of a file that is read as lines. */
export function firstLineOf(file: InputFile): Loc {
  return { file: file.label, line: 1 };
}

const KEEPS_ALL = new Sieve();

/** One record for each line, for each item of a list, or for the one object. */
export function recordsOf(file: InputFile, { sieve = KEEPS_ALL }: RecordOptions = {}): Iterable<InputRecord> {
  const layout = layoutOf(file);
  if (layout.kind !== "document") return jsonLinesOf(file, { sieve });
  const { value } = layout;
  return Array.isArray(value) ? itemsOf(value, rootOf(file)) : [{ value, loc: rootOf(file) }];
}

/** Reads a file that holds one record of a session. If it is damaged, only that record is lost. */
export function recordIn(file: InputFile): InputRecord {
  try {
    return { value: documentOf(file), loc: rootOf(file) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { value: undefined, loc: rootOf(file), damage: "invalid-json" };
  }
}
