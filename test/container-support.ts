// Packs files into each kind of container.
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { parquetWriteBuffer } from "hyparquet-writer";
import { pack } from "tar-stream";
import { Xxh64 } from "../src/input/decoders/xxh64.js";
import { newStream, zipWith } from "./support.js";

export const chat = (prompt: string) => ({
  messages: [
    { role: "user", content: prompt },
    { role: "assistant", content: "Done." },
  ],
});

/** Corrects the checksum of a tar's first header, after a change to it. */
export function withHeaderSum(tar: Buffer) {
  const header = tar.subarray(0, 512).fill(" ", 148, 156);
  header.write(`${header.reduce((sum, byte) => sum + byte, 0).toString(8)}\0`, 148);
  return tar;
}

/** A zstd frame of stored blocks. `window` is the byte that describes it, by default 2 MiB. */
export function zstdFrame(bytes: Buffer, { hasChecksum = true, window = 0x58, blockSize = 128 * 1024 } = {}) {
  const pieces = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, hasChecksum ? 4 : 0, window])];
  for (let start = 0; start === 0 || start < bytes.length; start += blockSize) {
    const [header, block] = [Buffer.alloc(3), bytes.subarray(start, start + blockSize)];
    header.writeUIntLE((block.length << 3) | Number(start + blockSize >= bytes.length), 0, 3);
    pieces.push(header, block);
  }
  const [hash, digest] = [new Xxh64(), Buffer.alloc(8)];
  hash.update(bytes);
  digest.writeBigUInt64LE(hash.digest());
  return Buffer.concat([...pieces, digest.subarray(0, hasChecksum ? 4 : 0)]);
}

/** An entry is its content, or the header of what has none. */
export function tarWith(entries: Record<string, string | Buffer | object>) {
  const tar = pack();
  for (const [name, entry] of Object.entries(entries)) {
    if (typeof entry === "string" || Buffer.isBuffer(entry)) tar.entry({ name }, entry);
    else tar.entry({ name, ...entry });
  }
  tar.finalize();
  return buffer(tar);
}

/** The frames have no checksum, so that only the zip's own can show damage. */
export async function zipOfZstd(entries: Record<string, Buffer>) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, passThrough: true });
  for (const [name, bytes] of Object.entries(entries)) {
    const packed = new Uint8ArrayReader(new Uint8Array(zstdFrame(bytes, { hasChecksum: false })));
    await writer.add(name, packed, { compressionMethod: 93, uncompressedSize: bytes.length, crc32: crc32(bytes) });
  }
  return Buffer.from(await writer.close());
}

/** The names are given in hexadecimal, and carry no UTF-8 mark. */
export function zipWithRawNames(names: string[], options = {}) {
  const encodeText = (hex: string) => new Uint8Array(Buffer.from(hex, "hex"));
  const entries = Object.fromEntries(names.map((name) => [name, newStream()]));
  return zipWith(entries, { useUnicodeFileNames: false, encodeText, ...options });
}

/** `types` and `encodings` go by column. The default type is JSON. */
export function parquetWith(rows: object[], { types = {}, encodings = {}, ...options } = {}) {
  const columnData = [...new Set(rows.flatMap(Object.keys))].map((name) => ({
    name,
    type: options.schema ? undefined : (types[name] ?? "JSON"),
    encoding: encodings[name],
    data: rows.map((row) => row[name] ?? null),
  }));
  return Buffer.from(parquetWriteBuffer({ columnData, ...options }));
}

/** The text of each entry, by its name. */
export async function unzipped(bytes: Uint8Array) {
  const entries = await new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false }).getEntries();
  const texts = entries.map(async (entry) => [
    entry.filename,
    `${Buffer.from(await entry.getData(new Uint8ArrayWriter()))}`,
  ]);
  return Object.fromEntries(await Promise.all(texts));
}
