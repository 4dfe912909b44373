// The fast path for JSON Lines: wasm/sieve.ts validates the lines, and they are parsed dozens at a time.
import { isUtf8 } from "node:buffer";
import { type Global, instantiate } from "../base/web-assembly.js";
import { LINE_FEED } from "./lines.js";
import { encode, type Thinning, thinned } from "./thinning.js";

interface Exports extends Readonly<Record<"RULES" | "INPUT" | "INPUT_SIZE" | "OUTPUT" | "written", Global>> {
  readonly hasLongInteger: Global;
  readonly memory: { readonly buffer: ArrayBuffer };
  sift(line: number, end: number, rules: number): number;
}

/** Without one, every line is parsed alone. */
let instance: Exports | null | undefined;

/** Lines that are valid JSON. */
export interface Sifted {
  /** The text of a JSON list, with an item for each line. */
  readonly list: string;
  /** If it is false, `JSON.parse` will round no integer. */
  readonly hasLongInteger: boolean;
}

export class Sieve {
  readonly #thinning: Thinning;
  readonly #rules: ReturnType<typeof encode>;

  constructor(thinning: Thinning = "keep") {
    this.#thinning = thinning;
    this.#rules = encode(thinning);
  }

  /** Applies the same rules to a record that was parsed without the sieve. */
  thin(record: unknown): unknown {
    return thinned(record, this.#thinning);
  }

  /** Splits lines into lists, and the raw bytes of lines that it could not validate. */
  sift(lines: Buffer): (Sifted | Buffer)[] {
    if (instance === undefined) instance = instantiate<Exports>("sieve");
    if (!instance || lines.length >= instance.INPUT_SIZE.value || !isUtf8(lines)) return [lines];
    const memory = Buffer.from(instance.memory.buffer);
    const start = instance.INPUT.value;
    memory.set(this.#rules.tables, instance.RULES.value);
    memory.set(lines, start);
    const end = start + lines.length;
    memory[end] = LINE_FEED;
    const pieces: (Sifted | Buffer)[] = [];
    for (let line = start; line < end; ) {
      let next = instance.sift(line, end, this.#rules.root);
      if (next > line) {
        const list = memory.toString("latin1", instance.OUTPUT.value, instance.written.value);
        pieces.push({ list, hasLongInteger: instance.hasLongInteger.value !== 0 });
      } else {
        next = memory.indexOf(LINE_FEED, line) + 1;
        pieces.push(lines.subarray(line - start, next - start));
      }
      line = next;
    }
    return pieces;
  }
}
