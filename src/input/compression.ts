// gzip and zstd, known by their first bytes and expanded as they are read.
import { createRequire } from "node:module";
import { InputError } from "../base/errors.js";
import { type ContainerOptions, ExpansionBudget } from "./expansion.js";

// Loaded on first use, from code that is synchronous.
const load = createRequire(import.meta.url);

/** Thrown after all the data before the damage has been yielded. */
export class BrokenStreamError extends InputError {
  constructor() {
    super("its compressed data is cut off or damaged. Copy the file again");
  }
}

/** Takes compressed bytes, and then undefined for their end. */
type Decoder = (piece: Buffer | undefined) => void;
type Codec = (emit: (bytes: Uint8Array) => void) => Decoder;

const gzip: Codec = (emit) => {
  const { Gunzip } = load("minizlib") as typeof import("minizlib");
  const stream = new Gunzip({});
  let failure: unknown;
  stream.on("data", emit).on("error", (error) => {
    failure = error;
  });
  return (piece) => {
    if (piece) stream.write(piece);
    else stream.end();
    if (failure) throw failure;
  };
};

/** Node's own zstd stops after the first frame, and agents write a frame for each flush. */
const zstd: Codec = (emit) => {
  const { Decompress } = load("fzstd") as typeof import("fzstd");
  const stream = new Decompress(emit);
  return (piece) => stream.push(piece ?? new Uint8Array(), piece === undefined);
};

function codecOf(start: Buffer): Codec | undefined {
  if (start.length < 4) return undefined;
  if (start.readUInt16BE() === 0x1f8b) return gzip;
  const magic = start.readUInt32LE();
  const isSkippableFrame = magic >>> 4 === 0x184d2a5;
  return magic === 0xfd2fb528 || isSkippableFrame ? zstd : undefined;
}

/** Input goes to a decoder in pieces this small, because one byte can expand to 32 KiB. */
const PIECE_SIZE = 4096;

class Expander {
  readonly #budget: ExpansionBudget;
  readonly #decode: Decoder;
  readonly #output: Buffer[] = [];

  constructor(codec: Codec, options: ContainerOptions) {
    this.#budget = new ExpansionBudget(options);
    this.#decode = codec((bytes) => this.#output.push(Buffer.from(bytes)));
  }

  *push(piece: Buffer | undefined): Generator<Buffer, void> {
    let broken = false;
    try {
      this.#decode(piece);
    } catch {
      broken = true;
    }
    for (const bytes of this.#output.splice(0)) {
      this.#budget.spend(bytes.length);
      if (bytes.length > 0) yield bytes;
    }
    if (broken) throw new BrokenStreamError();
  }
}

/** The content of stored bytes, which pass through if they are not compressed. */
export function* expanded(stored: Iterable<Buffer>, options: ContainerOptions): Generator<Buffer, void> {
  let expander: Expander | null | undefined;
  for (const chunk of stored) {
    if (expander === undefined) {
      const codec = codecOf(chunk);
      expander = codec ? new Expander(codec, options) : null;
    }
    if (!expander) yield chunk;
    // A decoder keeps pieces that it cannot use yet, so it gets copies.
    else
      for (let start = 0; start < chunk.length; start += PIECE_SIZE)
        yield* expander.push(Buffer.from(chunk.subarray(start, start + PIECE_SIZE)));
  }
  if (expander) yield* expander.push(undefined);
}
