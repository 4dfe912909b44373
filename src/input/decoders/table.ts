// What a file's content may be stored in. Each is known by its first bytes, and decoded as it is read.
import { concat } from "../../base/collections.js";
import { type ContainerOptions, ExpansionBudget } from "../expansion.js";
import { gunzip } from "./gzip.js";
import { parquetLines } from "./parquet.js";
import { fromUtf16 } from "./utf16.js";
import { unzstd } from "./zstd.js";

/** A chunk is valid only until the next is asked for. */
type Chunks = Iterable<Buffer>;

interface Decoder {
  /** Tests the first four bytes, in hexadecimal. */
  readonly magic: RegExp;
  decode(chunks: Chunks): Chunks;
}

const COMPRESSIONS: readonly Decoder[] = [
  { magic: /^1f8b/, decode: gunzip },
  { magic: /^(28b52ffd|5.2a4d18)/, decode: unzstd },
];

const TEXT_ENCODINGS: readonly Decoder[] = [
  { magic: /^fffe/, decode: (chunks) => fromUtf16(chunks, "utf-16le") },
  { magic: /^feff/, decode: (chunks) => fromUtf16(chunks, "utf-16be") },
];

export const PARQUET_MAGIC = "PAR1";

function decoderFor(start: Buffer, decoders: readonly Decoder[]): Decoder | undefined {
  const hex = start.toString("hex", 0, 4);
  return decoders.find(({ magic }) => magic.test(hex));
}

export const isCompressed = (start: Buffer): boolean => decoderFor(start, COMPRESSIONS) !== undefined;

/** Lets `choose` see the first chunk before it says what becomes of them all. */
function* peeking(chunks: Chunks, choose: (start: Buffer, all: Chunks) => Chunks): Generator<Buffer, void> {
  const rest = chunks[Symbol.iterator]();
  try {
    const first = rest.next();
    if (!first.done) yield* choose(first.value, concat([first.value], rest));
  } finally {
    rest.return?.();
  }
}

function* withinBudget(chunks: Chunks, options: ContainerOptions): Generator<Buffer, void> {
  const budget = new ExpansionBudget(options);
  for (const chunk of chunks) {
    budget.spend(chunk.length);
    if (chunk.length > 0) yield chunk;
  }
}

/** Bytes that are not compressed pass through. */
export function decompressed(stored: Chunks, options: ContainerOptions): Chunks {
  return peeking(stored, (start, all) => {
    const decoder = decoderFor(start, COMPRESSIONS);
    return decoder ? withinBudget(decoder.decode(all), options) : all;
  });
}

/** The content of the file at `path`, whose bytes are `stored`. Parquet is read from its end, and so by that path. */
export function decoded(stored: Chunks, path: string, options: ContainerOptions = {}): Chunks {
  const asUtf8 = (start: Buffer, all: Chunks): Chunks => decoderFor(start, TEXT_ENCODINGS)?.decode(all) ?? all;
  return peeking(stored, (start, all) => {
    if (start.toString("latin1", 0, 4) === PARQUET_MAGIC) return withinBudget(parquetLines(path), options);
    return isCompressed(start) ? peeking(decompressed(all, options), asUtf8) : asUtf8(start, all);
  });
}
