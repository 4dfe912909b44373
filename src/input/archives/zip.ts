import { isAscii } from "node:buffer";
import { closeSync, fstatSync, openSync, readFileSync, readSync, rmSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { InputError, UnreadableFileError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { yieldPeriodically } from "../../base/pause.js";
import { storedChunks } from "../bytes.js";
import { ChecksumError } from "../decoders/errors.js";
import { unzstd } from "../decoders/zstd.js";
import { type Scratch, throwIfFull } from "../scratch.js";
import { type Entry, type EntryName, save, tooManyEntries, type Unpacker } from "./unpacker.js";

/** The first is the number that zstd had at first. */
const ZSTD_METHODS = [20, 93];
/** The systems that an entry can say it was made on: FAT, NTFS under its two numbers, and VFAT. */
const WINDOWS_SYSTEMS = [0, 10, 11, 14];
const LONGEST_LINK = 4096;

/** The main part of a document of Office or iWork, and the first entry of one of OpenDocument or EPUB. */
const DOCUMENT_PART =
  /^(xl\/workbook\.(xml|bin)|(word|visio)\/document\.xml|ppt\/presentation\.xml|Index\/Document\.iwa|mimetype)$/;

class DescriptorReader extends Reader<number> {
  constructor(readonly descriptor: number) {
    super(descriptor);
    this.size = fstatSync(descriptor).size;
  }

  override async readUint8Array(position: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - position)));
    return bytes.subarray(0, readSync(this.descriptor, bytes, 0, bytes.length, position));
  }
}

/** An entry is a large object, so none is kept. The zip states their number before the first. */
async function* filesIn(reader: ZipReader<number>): AsyncGenerator<FileEntry, void> {
  let stated = 0;
  const onprogress = (_: number, total: number): undefined => {
    stated = total;
  };
  try {
    for await (const entry of reader.getEntriesGenerator({ onprogress })) {
      if (stated > LIMITS.archiveEntries) break;
      if (!entry.directory) yield entry;
      await yieldPeriodically();
    }
  } catch {
    throw new InputError({ en: "the zip is cut off or damaged. Pack it again", zh: "zip 被截断或已损坏。请重新打包" });
  }
  if (stated > LIMITS.archiveEntries) throw tooManyEntries();
}

function nameOf({ filename, rawFilename, bitFlag, extraFieldUnicodePath, versionMadeBy }: FileEntry): EntryName {
  if (bitFlag?.languageEncodingFlag || extraFieldUnicodePath?.valid || isAscii(rawFilename)) return filename;
  const isFromWindows = WINDOWS_SYSTEMS.includes(versionMadeBy >> 8);
  return { bytes: Buffer.from(rawFilename), fallback: filename, isFromWindows };
}

/** An entry may not exceed its declared size, which is what the budget counted. */
async function extract(entry: FileEntry, path: string, passThrough = false): Promise<void> {
  const descriptor = openSync(path, "w");
  let room = passThrough ? entry.compressedSize : entry.uncompressedSize;
  // zip.js closes the stream after a failed write, and on Node 24 the error of that closing hides the write's own.
  let writeError: unknown;
  const write = (bytes: Uint8Array): Promise<void> | undefined => {
    room -= bytes.length;
    if (room < 0)
      throw new InputError({ en: "the entry is larger than it declares", zh: "该条目的实际大小超过了它声明的大小" });
    try {
      writeFileSync(descriptor, bytes);
    } catch (error) {
      writeError = error;
      throw error;
    }
    return yieldPeriodically();
  };
  try {
    // Some zips set a flag in only one of an entry's two headers. The checksum still proves the content.
    const options = { checkCrc32: !passThrough, checkLocalDirectory: false, passThrough };
    await entry.getData(new WritableStream({ write }), options);
  } catch (error) {
    throw writeError ?? error;
  } finally {
    closeSync(descriptor);
  }
}

function* verified(chunks: Iterable<Buffer>, entry: FileEntry): Generator<Buffer, void> {
  let [room, checksum] = [entry.uncompressedSize, 0];
  for (const chunk of chunks) {
    room -= chunk.length;
    if (room < 0) break;
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (room !== 0 || checksum !== entry.crc32) throw new ChecksumError();
}

/** zip.js has no zstd, and hands over the packed bytes. */
async function extractZstd(entry: FileEntry, path: string, packed: string): Promise<void> {
  await extract(entry, packed, true);
  await save(verified(unzstd(storedChunks(packed)), entry), path);
  rmSync(packed);
}

async function entryOf(entry: FileEntry, scratch: Scratch): Promise<Entry> {
  const name = nameOf(entry);
  if (entry.encrypted)
    return {
      name,
      fault: { en: "the entry is encrypted. Pack it without a password", zh: "该条目已加密。请不设密码重新打包" },
    };
  const path = scratch.newPath();
  try {
    if (ZSTD_METHODS.includes(entry.compressionMethod)) await extractZstd(entry, path, scratch.newPath());
    else await extract(entry, path);
  } catch (error) {
    throwIfFull(error);
    const usual = {
      en: "the entry is damaged, or packed by a method other than deflate or zstd. Pack it again",
      zh: "该条目已损坏，或压缩方式不是 deflate 或 zstd。请重新打包",
    };
    return { name, fault: error instanceof UnreadableFileError ? error.wording : usual };
  }
  const isLink = entry.symlink && entry.uncompressedSize <= LONGEST_LINK;
  return isLink ? { name, link: { to: readFileSync(path, "utf8"), isHard: false } } : { name, path };
}

export const unpack: Unpacker = async (zip, budget, scratch) => {
  const descriptor = openSync(zip.path, "r");
  try {
    const reader = new ZipReader(new DescriptorReader(descriptor), {
      filenameValidation: "tolerant",
      useWebWorkers: false,
    });
    let size = 0;
    for await (const { filename, uncompressedSize } of filesIn(reader)) {
      if (DOCUMENT_PART.test(filename)) return undefined;
      size += uncompressedSize;
    }
    budget.spend(size);
    const entries: Entry[] = [];
    for await (const entry of filesIn(reader)) entries.push(await entryOf(entry, scratch));
    return { entries };
  } finally {
    closeSync(descriptor);
  }
};
