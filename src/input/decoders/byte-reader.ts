import { BrokenStreamError } from "./errors.js";

/** Takes bytes by count from chunks of any size. */
export class ByteReader {
  readonly #chunks: Iterator<Buffer>;
  #chunk: Buffer = Buffer.alloc(0);
  #place = 0;

  constructor(chunks: Iterable<Buffer>) {
    this.#chunks = chunks[Symbol.iterator]();
  }

  get ended(): boolean {
    while (this.#place === this.#chunk.length) {
      const next = this.#chunks.next();
      if (next.done) return true;
      [this.#chunk, this.#place] = [next.value, 0];
    }
    return false;
  }

  byte(): number {
    if (this.ended) throw new BrokenStreamError();
    return this.#chunk[this.#place++] as number;
  }

  take(count: number): Buffer {
    const bytes = Buffer.allocUnsafe(count);
    for (let filled = 0; filled < count; ) filled += this.#next(count - filled).copy(bytes, filled);
    return bytes;
  }

  skip(count: number): void {
    for (let left = count; left > 0; ) left -= this.#next(left).length;
  }

  #next(most: number): Buffer {
    if (this.ended) throw new BrokenStreamError();
    const piece = this.#chunk.subarray(this.#place, this.#place + most);
    this.#place += piece.length;
    return piece;
  }
}
