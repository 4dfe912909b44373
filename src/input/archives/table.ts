// The kinds of archive, known by their first bytes. Each reader is loaded on first use.
import { InputError } from "../../base/errors.js";
import { firstBytes, storedChunks, storedPrefix } from "../bytes.js";
import { decompressed, isCompressed } from "../decoders/table.js";
import type { InputFile } from "../file.js";
import { isTarHeader, TAR_BLOCK } from "./tar-header.js";
import type { Unpacker } from "./unpacker.js";

interface ArchiveKind {
  fits(start: Buffer, file: InputFile): boolean;
  load(): Promise<Unpacker>;
}

function startsWith(magic: RegExp): ArchiveKind["fits"] {
  return (start) => magic.test(start.toString("hex", 0, 10));
}

function isTar(start: Buffer, { path, tree }: InputFile): boolean {
  if (!isCompressed(start)) return isTarHeader(start);
  try {
    return isTarHeader(firstBytes(decompressed(storedChunks(path), tree.options), TAR_BLOCK));
  } catch {
    // Detection will meet the same fault, and report it.
    return false;
  }
}

function notRead(name: string): ArchiveKind["load"] {
  return () =>
    Promise.reject(
      new InputError({
        en: `it is a ${name} archive. Unpack it, or pack it as a zip or a tar`,
        zh: `这是 ${name} 压缩包。请先解压，或改为打包成 zip 或 tar`,
      }),
    );
}

// biome-ignore format: one kind a line
const ARCHIVES: readonly ArchiveKind[] = [
  { fits: startsWith(/^504b(0304|0506)/), load: async () => (await import("./zip.js")).unpack },
  { fits: isTar, load: async () => (await import("./tar.js")).unpack },
  { fits: startsWith(/^fd377a585a00/), load: async () => (await import("./packed-tar.js")).unpackXz },
  { fits: startsWith(/^425a683[1-9]314159265359/), load: async () => (await import("./packed-tar.js")).unpackBzip2 },
  { fits: startsWith(/^377abcaf271c/), load: notRead("7z") },
  { fits: startsWith(/^526172211a07/), load: notRead("RAR") },
];

/** Undefined for a file that is no archive. */
export function unpackerOf(file: InputFile): Promise<Unpacker> | undefined {
  const start = storedPrefix(file.path, TAR_BLOCK);
  return ARCHIVES.find(({ fits }) => fits(start, file))?.load();
}
