import { NestingError, parseJson } from "../base/json.js";
import { LIMITS } from "../base/limits.js";
import type { Damage } from "../model/document.js";
import type { Loc } from "../model/values.js";
import type { InputFile } from "./file.js";
import { blocksOf, type Line, type LineBlock, linesIn } from "./lines.js";
import { salvage } from "./salvage.js";
import type { Sieve } from "./sieve.js";

/** What the ledger counts: a line, a list item or a row. */
export interface InputRecord {
  /** Undefined if it is damaged. */
  readonly value: unknown;
  readonly loc: Loc;
  readonly damage?: Damage;
}

/** Edits JSON text before it is parsed, to save what parsing would lose. It must not add or remove lines. */
export type Rewrite = (text: string) => string;

export interface RecordOptions {
  readonly rewrite?: Rewrite;
  /** Without one, each line is parsed only when it is asked for, which suits a look at the first few. */
  readonly sieve?: Sieve;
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
  // A truncated record can end inside a character. A record with U+FFFD in it is not what the agent wrote.
  const whole =
    damage === "not-utf8" ? records.filter((record) => !JSON.stringify(record).includes("\ufffd")) : records;
  let kind = damage;
  if ((lost && !line.ended) || damage === "cut-off") kind = "cut-off";
  else if (whole.length > 0) kind = "glued";
  return [{ value: undefined, loc, damage: kind }, ...whole.map((value) => ({ value, loc }))];
}

/** Takes a file's lines in order, and gives their records. */
class RecordReader {
  readonly #file: string;
  readonly #options: RecordOptions;
  readonly #indented = new IndentedRecord();
  #number = 0;
  #previous: unknown;

  constructor(file: InputFile, options: RecordOptions) {
    this.#file = file.label;
    this.#options = options;
  }

  /** Takes lines that the sieve has validated, as one JSON list. */
  sifted(list: string): InputRecord[] {
    const records = this.closeIndented();
    for (const value of JSON.parse(list) as unknown[]) {
      records.push({ value, loc: { file: this.#file, line: ++this.#number } });
      this.#previous = value;
    }
    return records;
  }

  *lines(block: LineBlock): Generator<InputRecord, void> {
    const indented = this.#indented;
    for (const line of linesIn(block, this.#number)) {
      this.#number = line.number;
      if (indented.isOpen && !indented.accepts(line)) yield* this.closeIndented();
      if (indented.isOpen || line.text === "{") {
        indented.add(line);
        if (line.text.startsWith("}")) yield* this.closeIndented();
      } else if (line.damage || !isBlank(line.text)) yield* this.#parse(line);
    }
  }

  closeIndented(): InputRecord[] {
    return this.#indented.isOpen ? this.#parse(this.#indented.close()) : [];
  }

  #parse(written: Line): InputRecord[] {
    const { rewrite, sieve } = this.#options;
    const line = rewrite ? { ...written, text: rewrite(written.text) } : written;
    const { value, loc, damage } = parseLine(line, { file: this.#file, line: line.number });
    if (damage) return recover(line, { value, loc, damage }, this.#previous);
    this.#previous = sieve ? sieve.thin(value) : value;
    return [{ value: this.#previous, loc }];
  }
}

/** Streams the records of a JSON Lines file. A damaged line costs that line alone. */
export function* jsonLinesOf(file: InputFile, { rewrite, sieve }: RecordOptions = {}): Generator<InputRecord, void> {
  const reader = new RecordReader(file, { rewrite, sieve });
  for (const block of blocksOf(file)) {
    if (!sieve || rewrite || block.damage) {
      yield* reader.lines(block);
      continue;
    }
    for (const piece of sieve.sift(block.bytes))
      yield* typeof piece === "string" ? reader.sifted(piece) : reader.lines({ bytes: piece });
  }
  yield* reader.closeIndented();
}
