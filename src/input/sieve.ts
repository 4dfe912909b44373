// The quick way through JSON Lines: wasm/sieve.ts checks the lines, and they are parsed dozens at a time.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { packageFile } from "../base/package-file.js";
import { LINE_FEED } from "./lines.js";

/**
 * Fields of a record that a reader needs little or nothing of, each with the members that it does read. Their other
 * content is checked like the rest, and may then arrive as null. Some agents fill half of a file with such copies.
 */
export type Thin = Readonly<Record<string, readonly string[]>>;

type Address = { readonly value: number };

interface Exports extends Readonly<Record<"FIELDS" | "INPUT" | "INPUT_SIZE" | "OUTPUT" | "written", Address>> {
  readonly memory: { readonly buffer: ArrayBuffer };
  sift(line: number, end: number): number;
}

// Node's type declarations lack it.
declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object) => { readonly exports: Exports };
};

/** Null under a tight `ulimit -v` or `--jitless`, where WebAssembly cannot start. Every line is then parsed alone. */
function instantiate(): Exports | null {
  const code = readFileSync(packageFile("dist", "sieve.wasm"));
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
  } catch {
    return null;
  }
}

let instance: Exports | null | undefined;

function encodeNames(names: Thin): number[] {
  const entries = Object.entries(names).flatMap(([name, members]) => {
    const spelling = Buffer.from(name);
    const inner = encodeNames(Object.fromEntries(members.map((member) => [member, []])));
    const size = 2 + spelling.length + inner.length;
    if (size > 255) throw new RangeError(`too many members of ${name} are read to thin it`);
    return [size, spelling.length, ...spelling, ...inner];
  });
  return [...entries, 0];
}

export class Sieve {
  readonly #names: Uint8Array;

  constructor(thin: Thin = {}) {
    this.#names = Uint8Array.from(encodeNames(thin));
  }

  /** Splits lines into texts of JSON lists, with one item for each line, and the bytes of lines that are in doubt. */
  sift(lines: Buffer): (string | Buffer)[] {
    if (instance === undefined) instance = instantiate();
    if (!instance || lines.length >= instance.INPUT_SIZE.value || !isUtf8(lines)) return [lines];
    const memory = Buffer.from(instance.memory.buffer);
    const start = instance.INPUT.value;
    memory.set(this.#names, instance.FIELDS.value);
    memory.set(lines, start);
    const end = start + lines.length;
    memory[end] = LINE_FEED;
    const pieces: (string | Buffer)[] = [];
    for (let line = start; line < end; ) {
      let next = instance.sift(line, end);
      if (next > line) {
        pieces.push(memory.toString("latin1", instance.OUTPUT.value, instance.written.value));
      } else {
        next = memory.indexOf(LINE_FEED, line) + 1;
        pieces.push(lines.subarray(line - start, next - start));
      }
      line = next;
    }
    return pieces;
  }
}
