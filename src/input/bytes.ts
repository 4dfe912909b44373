import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "../base/errors.js";
import { describeBytes, LIMITS } from "../base/limits.js";
import { BrokenStreamError } from "./decoders/errors.js";
import { decoded, decompressed, isCompressed } from "./decoders/table.js";
import type { InputFile } from "./file.js";

/** Detection often needs no more than the first read. */
const FIRST_READ = 16 * 1024;
const BUFFER_SIZE = 256 * 1024;

/** Buffers are reused: a batch opens thousands of files, and allocating a buffer costs more than filling it. */
const spareBuffers: Buffer[] = [];

/** The bytes on disk. A chunk is valid only until the next is asked for. */
export function* storedChunks(path: string, firstRead = FIRST_READ): Generator<Buffer, void> {
  const descriptor = openSync(path, "r");
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafe(BUFFER_SIZE);
  try {
    let size = readSync(descriptor, buffer, 0, firstRead, null);
    for (; size > 0; size = readSync(descriptor, buffer, 0, BUFFER_SIZE, null)) yield buffer.subarray(0, size);
  } finally {
    spareBuffers.push(buffer);
    closeSync(descriptor);
  }
}

/** The file's content as UTF-8, whatever it is stored in. A chunk is valid only until the next is asked for. */
export function* chunksOf(file: InputFile): Generator<Buffer, void> {
  yield* decoded(storedChunks(file.path), file.path, file.tree.options);
  file.verified = true;
}

/**
 * A checksum comes after the data, so a session from the middle of a file must not be given out before the end has
 * been seen. Only a compressed file of several sessions is read twice for this.
 */
export function verifyChecksums(file: InputFile): void {
  if (file.verified) return;
  file.verified = true;
  try {
    if (isCompressed(storedPrefix(file.path, 4))) for (const _ of chunksOf(file));
  } catch (error) {
    // Reading will come to the break, and report it there.
    if (!(error instanceof BrokenStreamError)) throw error;
  }
}

export function firstBytes(source: Iterable<Buffer>, size: number): Buffer {
  const chunks: Buffer[] = [];
  let held = 0;
  for (const chunk of source) {
    chunks.push(Buffer.from(chunk.subarray(0, size - held)));
    held += chunk.length;
    if (held >= size) break;
  }
  return Buffer.concat(chunks);
}

/** The first `size` bytes of the content, or all of it if it is shorter. */
export function prefixOf(file: InputFile, size: number): Buffer {
  return firstBytes(chunksOf(file), size);
}

export function storedPrefix(path: string, size: number): Buffer {
  return firstBytes(storedChunks(path, Math.min(size, FIRST_READ)), size);
}

/** Fewer, if the file ends before `end`. */
export function storedBytes(path: string, start: number, end: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}

export function storedSuffix(path: string, size: number): Buffer {
  const end = statSync(path).size;
  return storedBytes(path, Math.max(0, end - size), end);
}

/** The text in a compressed value, such as a database cell. Undefined if it is damaged, or longer than a line may be. */
export function expandedText(bytes: Uint8Array): string | undefined {
  try {
    return firstBytes(decompressed([Buffer.from(bytes)], { maxExpandedBytes: LIMITS.lineBytes }), Infinity).toString();
  } catch {
    return undefined;
  }
}

/** The whole file as text, without a byte order mark. */
export function textOf(file: InputFile): string {
  const bytes = prefixOf(file, LIMITS.documentBytes + 1);
  if (bytes.length > LIMITS.documentBytes) {
    throw new InputError({
      en: `it is one document larger than the limit of ${describeBytes(LIMITS.documentBytes)}. Split it, or save it as JSON Lines`,
      zh: `单个文档超过 ${describeBytes(LIMITS.documentBytes)} 的上限。请拆分，或另存为 JSON Lines`,
    });
  }
  if (!isUtf8(bytes))
    throw new InputError({
      en: "it is not valid UTF-8. Save it as UTF-8, and check that it is whole",
      zh: "不是合法的 UTF-8。请另存为 UTF-8，并确认文件完整",
    });
  return new TextDecoder().decode(bytes);
}

/** The size on disk when it was first asked for, or 0 if the file was gone. */
export function sizeOf(file: InputFile): number {
  file.size ??= statSync(file.path, { throwIfNoEntry: false })?.size ?? 0;
  return file.size;
}

export function fingerprintOf(file: InputFile): string {
  const hash = createHash("sha256");
  for (const chunk of storedChunks(file.path)) hash.update(chunk);
  return `sha256:${hash.digest("hex")}`;
}
