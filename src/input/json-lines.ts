import { NestingError, parseJson } from "../base/json.js";
import { LIMITS } from "../base/limits.js";
import type { Damage } from "../model/document.js";
import type { Loc } from "../model/values.js";
import type { InputFile } from "./file.js";
import { type Line, linesOf } from "./lines.js";
import { salvage } from "./salvage.js";
import type { Thinner } from "./thin.js";

/** What the ledger counts: a line, a list item or a row. */
export interface InputRecord {
  /** Undefined if it is damaged. */
  readonly value: unknown;
  readonly loc: Loc;
  readonly damage?: Damage;
}

/** Changes JSON text before it is parsed, for what parsing would lose. It must keep the lines. */
export type Rewrite = (text: string) => string;

export interface RecordOptions {
  readonly rewrite?: Rewrite;
  /** Only lines are thinned, so a reader must not depend on it. */
  readonly thin?: Thinner;
}

/** Gathers a record that was re-indented over many lines, from its `{` to its `}` in the first column. */
class IndentedRecord {
  #lines: Line[] = [];
  #size = 0;

  get isOpen(): boolean {
    return this.#lines.length > 0;
  }

  /** Whether `line` can belong to the record. Anything else in the first column shows that it was cut off. */
  accepts(line: Line): boolean {
    return this.#size <= LIMITS.lineBytes && /^(\s|$|}\s*$)/.test(line.text);
  }

  add(line: Line): void {
    this.#lines.push(line);
    this.#size += line.text.length;
  }

  close(): Line {
    const lines = this.#lines;
    this.#lines = [];
    this.#size = 0;
    return {
      text: lines.map(({ text }) => text).join("\n"),
      number: lines[0]?.number ?? 0,
      ended: lines.at(-1)?.ended ?? true,
      damage: lines.find(({ damage }) => damage)?.damage,
    };
  }
}

const isBlank = (text: string): boolean => text[0] !== "{" && text.trim() === "";

function* recordTexts(file: InputFile, thin?: Thinner): Generator<Line, void> {
  const indented = new IndentedRecord();
  for (const line of linesOf(file, thin)) {
    if (indented.isOpen && !indented.accepts(line)) yield indented.close();
    if (indented.isOpen || line.text === "{") {
      indented.add(line);
      if (line.text.startsWith("}")) yield indented.close();
    } else if (line.damage || !isBlank(line.text)) yield line;
  }
  if (indented.isOpen) yield indented.close();
}

function parseLine(line: Line, loc: Loc): InputRecord {
  try {
    return line.damage ? { value: undefined, loc, damage: line.damage } : { value: parseJson(line.text), loc };
  } catch (error) {
    return { value: undefined, loc, damage: error instanceof NestingError ? "too-deep" : "invalid-json" };
  }
}

/** The damage on a line, and then the whole records that it still holds. */
function recover(line: Line, { loc, damage }: InputRecord, previous: unknown): InputRecord[] {
  if (damage === "too-deep" || damage === "too-long") return [{ value: undefined, loc, damage }];
  const { records, lost } = salvage(line.text, previous);
  // A stump can end inside a character. A record with a replaced character is not what the agent wrote.
  const whole =
    damage === "not-utf8" ? records.filter((record) => !JSON.stringify(record).includes("\ufffd")) : records;
  let kind = damage;
  if ((lost && !line.ended) || damage === "cut-off") kind = "cut-off";
  else if (whole.length > 0) kind = "glued";
  return [{ value: undefined, loc, damage: kind }, ...whole.map((value) => ({ value, loc }))];
}

/** Streams the records of a JSON Lines file. A damaged line costs that line alone. */
export function* jsonLinesOf(file: InputFile, { rewrite, thin }: RecordOptions = {}): Generator<InputRecord, void> {
  let previous: unknown;
  for (const written of recordTexts(file, thin)) {
    const line = rewrite ? { ...written, text: rewrite(written.text) } : written;
    const record = parseLine(line, { file: file.label, line: line.number });
    if (record.damage) yield* recover(line, record, previous);
    else {
      previous = record.value;
      yield record;
    }
  }
}
