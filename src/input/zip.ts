import { closeSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { sum } from "../base/collections.js";
import { errorCode, InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { grouped } from "../base/words.js";
import { ArchiveTree } from "./archive-tree.js";
import type { ExpansionBudget } from "./expansion.js";
import type { InputFile } from "./file.js";
import type { Scratch } from "./scratch.js";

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

export interface Extracted {
  readonly tree: ArchiveTree;
  /** Why an entry could not be extracted, by its name in the tree. */
  readonly faults: ReadonlyMap<string, string>;
}

async function listEntries(reader: ZipReader<number>): Promise<FileEntry[]> {
  const entries: FileEntry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (!entry.directory && entries.push(entry) > LIMITS.archiveEntries) break;
    }
  } catch {
    throw new InputError("the zip is cut off or damaged. Pack it again");
  }
  if (entries.length > LIMITS.archiveEntries)
    throw new InputError(`the zip has more than ${grouped(LIMITS.archiveEntries)} entries. Split it`);
  return entries;
}

/** Gives the fault, if there is one. An entry is held to the size that it declares, which the budget has counted. */
async function extractEntry(entry: FileEntry, path: string): Promise<string | undefined> {
  const descriptor = openSync(path, "w");
  let room = entry.uncompressedSize;
  const write = (bytes: Uint8Array): void => {
    room -= bytes.length;
    if (room < 0) throw new InputError("the entry is larger than it declares");
    writeFileSync(descriptor, bytes);
  };
  try {
    if (entry.encrypted) return "the entry is encrypted. Pack it without a password";
    // Some zips set a flag in only one of an entry's two headers. The checksum still proves the content.
    await entry.getData(new WritableStream({ write }), { checkCrc32: true, checkLocalDirectory: false });
    return undefined;
  } catch (error) {
    if (errorCode(error) === "ENOSPC") throw error;
    return "the entry is damaged, or packed by a method other than deflate. Pack it again";
  } finally {
    closeSync(descriptor);
  }
}

export async function extractZip(zip: InputFile, budget: ExpansionBudget, scratch: Scratch): Promise<Extracted> {
  const descriptor = openSync(zip.path, "r");
  try {
    const { options } = zip.tree;
    const reader = new ZipReader(new DescriptorReader(descriptor), {
      filenameEncoding: options.zipEncoding,
      filenameValidation: "tolerant",
      useWebWorkers: false,
    });
    const entries = await listEntries(reader);
    budget.spend(sum(entries.map((entry) => entry.uncompressedSize)));
    const tree = new ArchiveTree({ label: zip.label, display: zip.display }, options);
    const faults = new Map<string, string>();
    for (const entry of entries) {
      const path = scratch.newPath();
      const name = tree.add(entry.filename, path);
      const fault = await extractEntry(entry, path);
      if (fault !== undefined) faults.set(name, fault);
    }
    return { tree, faults };
  } finally {
    closeSync(descriptor);
  }
}
