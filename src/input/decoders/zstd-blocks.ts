// Decodes the blocks of one zstd frame with fzstd. It would move its whole window for each block, which makes a file
// of `zstd --long` ten times slower, so the window is kept here and lent to it. That is why its version is pinned.
import { load } from "../../base/load.js";
import { BrokenStreamError } from "./errors.js";

export const LARGEST_BLOCK = 128 * 1024;

/** A header that asks for a window of one block, and for nothing else. fzstd waits for 18 bytes, which its empty fields make up. */
const HEADER = Buffer.from("28b52ffdc338000000000000000000000000", "hex");

/** fzstd's own state: `w` is its window, and `e` the end of what that holds. */
interface State {
  w: Uint8Array;
  e: number;
}

export class BlockDecoder {
  readonly #decoder: import("fzstd").Decompress;
  readonly #state: State;
  readonly #ownWindow: Uint8Array;
  #history = Buffer.alloc(0);
  #end = 0;
  #output: Buffer | undefined;

  constructor(readonly window: number) {
    this.#decoder = new (load<typeof import("fzstd")>("fzstd").Decompress)((bytes) => {
      this.#output ??= Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      this.#state.w = this.#ownWindow;
    });
    this.#decoder.push(HEADER);
    this.#state = (this.#decoder as unknown as { s: State }).s;
    this.#ownWindow = this.#state.w;
  }

  /** Takes a block with its header. */
  decode(block: Buffer, isLast: boolean): Buffer {
    Object.assign(this.#state, { w: this.#history, e: this.#end });
    try {
      this.#decoder.push(block, isLast);
    } catch {
      throw new BrokenStreamError();
    }
    const output = this.#output;
    this.#output = undefined;
    if (!output) throw new BrokenStreamError();
    if (!isLast) this.#remember(output);
    return output;
  }

  /** The history grows with the content, up to twice the window. */
  #remember(bytes: Buffer): void {
    if (this.#end + bytes.length > this.#history.length) {
      const kept = this.#history.subarray(Math.max(0, this.#end - this.window), this.#end);
      const size = 2 * kept.length + LARGEST_BLOCK;
      if (size > this.#history.length) this.#history = Buffer.alloc(size);
      this.#end = kept.copy(this.#history);
    }
    this.#end += bytes.copy(this.#history, this.#end);
  }
}
