import { closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { wordedCause } from "../base/errors.js";
import { MIB } from "../base/limits.js";
import { type Scratch, ScratchError } from "../input/scratch.js";

/** Less than this never touches the disk. */
const BYTES_IN_MEMORY = 8 * MIB;

/** A list of plain values that takes 8 bytes of memory for each, and keeps the rest in a temporary file. */
export class Spool<Value> {
  readonly #scratch: Scratch;
  /** Where each serialised value starts, and then where the next will. */
  readonly #offsets = [0];
  /** The values that follow those in the file. */
  #unwritten: Buffer[] = [];
  #written = 0;
  #descriptor: number | undefined;
  /** The latest is not serialised, so that one huge value is never copied. */
  #latest: [Value] | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  get length(): number {
    return this.#offsets.length - (this.#latest ? 0 : 1);
  }

  push(value: Value): void {
    if (this.#latest) this.#store(serialize(this.#latest[0]));
    this.#latest = [value];
  }

  at(index: number): Value {
    if (this.#latest && index === this.length - 1) return this.#latest[0];
    if (index >= this.#written) return deserialize(this.#unwritten[index - this.#written] as Buffer);
    const [start, end] = this.#offsets.slice(index, index + 2) as [number, number];
    const bytes = Buffer.allocUnsafe(end - start);
    readSync(this.#descriptor as number, bytes, 0, bytes.length, start);
    return deserialize(bytes);
  }

  /** Call it before the scratch folder is removed. */
  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #store(bytes: Buffer): void {
    const end = (this.#offsets.at(-1) as number) + bytes.length;
    this.#offsets.push(end);
    this.#unwritten.push(bytes);
    if (end - (this.#offsets[this.#written] as number) < BYTES_IN_MEMORY) return;
    const path = this.#descriptor === undefined ? this.#scratch.newPath() : undefined;
    try {
      this.#descriptor ??= openSync(path as string, "w+");
      writeFileSync(this.#descriptor, Buffer.concat(this.#unwritten));
    } catch (error) {
      throw new ScratchError(wordedCause(error));
    }
    this.#written += this.#unwritten.length;
    this.#unwritten = [];
  }
}
