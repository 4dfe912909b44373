// A tar in xz or bzip2. Their libraries cannot be read from as a reader does, so the tar is first written out whole.
import { closeSync, createReadStream, openSync, rmSync, writeFileSync } from "node:fs";
import { Readable } from "node:stream";
import { InputError } from "../../base/errors.js";
import { load } from "../../base/load.js";
import { storedChunks, storedPrefix } from "../bytes.js";
import { ByteReader } from "../decoders/byte-reader.js";
import { BrokenStreamError } from "../decoders/errors.js";
import { ExpansionBudget } from "../expansion.js";
import { throwIfFull } from "../scratch.js";
import { untar } from "./tar.js";
import { isTarHeader, TAR_BLOCK } from "./tar-header.js";
import type { Unpacker } from "./unpacker.js";

type Expand = (path: string, write: (bytes: Uint8Array) => void) => Promise<void> | void;

/** seek-bzip has no types. */
interface Bzip2 {
  decode(input: object, output: object, manyStreams: boolean): void;
}

const OUTPUT_BYTES = 64 * 1024;

const expandXz: Expand = async (path, write) => {
  const { XzReadableStream } = load<typeof import("xz-decompress")>("xz-decompress");
  const stored = createReadStream(path);
  try {
    for await (const bytes of new XzReadableStream(Readable.toWeb(stored) as ReadableStream)) write(bytes);
  } finally {
    stored.destroy();
  }
};

const expandBzip2: Expand = (path, write) => {
  const stored = storedChunks(path);
  const reader = new ByteReader(stored);
  const input = {
    readByte: (): number => reader.byte(),
    read: (into: Buffer, at: number, count: number): number => reader.take(count).copy(into, at),
    eof: (): boolean => reader.ended,
  };
  const held = Buffer.alloc(OUTPUT_BYTES);
  let size = 0;
  const writeByte = (byte: number): void => {
    held[size] = byte;
    size = (size + 1) % held.length;
    if (size === 0) write(held);
  };
  try {
    load<Bzip2>("seek-bzip").decode(input, { writeByte }, true);
    write(held.subarray(0, size));
  } finally {
    stored.return();
  }
};

function unpackerFor(name: string, expand: Expand): Unpacker {
  return async (file, budget, scratch) => {
    const path = scratch.newPath();
    const descriptor = openSync(path, "w");
    const expansion = new ExpansionBudget(file.tree.options);
    try {
      await expand(file.path, (bytes) => {
        expansion.spend(bytes.length);
        writeFileSync(descriptor, bytes);
      });
    } catch (error) {
      throwIfFull(error);
      throw error instanceof InputError ? error : new BrokenStreamError();
    } finally {
      closeSync(descriptor);
    }
    if (!isTarHeader(storedPrefix(path, TAR_BLOCK)))
      throw new InputError({
        en: `it is compressed with ${name}, which is read only around a tar. Unpack it, or use gzip`,
        zh: `它用 ${name} 压缩，而这种压缩只支持 tar 包。请先解压，或改用 gzip`,
      });
    const unpacked = await untar(storedChunks(path), budget, scratch);
    rmSync(path);
    return unpacked;
  };
}

export const unpackXz: Unpacker = unpackerFor("xz", expandXz);
export const unpackBzip2: Unpacker = unpackerFor("bzip2", expandBzip2);
