import { closeSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { yieldPeriodically } from "../base/pause.js";
import { grouped } from "../base/words.js";
import { ArchiveTree } from "./archive-tree.js";
import type { ExpansionBudget } from "./expansion.js";
import type { InputFile } from "./file.js";
import { type Scratch, throwIfFull } from "./scratch.js";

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

interface Extracted {
  readonly tree: ArchiveTree;
  /** Why an entry could not be extracted, by its name in the tree. */
  readonly faults: ReadonlyMap<string, string>;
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
    throw new InputError("the zip is cut off or damaged. Pack it again");
  }
  if (stated > LIMITS.archiveEntries)
    throw new InputError(`the zip has more than the limit of ${grouped(LIMITS.archiveEntries)} entries. Split it`);
}

/** Returns the fault, if any. An entry may not exceed its declared size, which is what the budget counted. */
async function extractEntry(entry: FileEntry, path: string): Promise<string | undefined> {
  const descriptor = openSync(path, "w");
  let room = entry.uncompressedSize;
  // zip.js closes the stream after a failed write, and on Node 24 the error of that closing hides the write's own.
  let writeError: unknown;
  const write = (bytes: Uint8Array): Promise<void> | undefined => {
    room -= bytes.length;
    if (room < 0) throw new InputError("the entry is larger than it declares");
    try {
      writeFileSync(descriptor, bytes);
    } catch (error) {
      writeError = error;
      throw error;
    }
    return yieldPeriodically();
  };
  try {
    if (entry.encrypted) return "the entry is encrypted. Pack it without a password";
    // Some zips set a flag in only one of an entry's two headers. The checksum still proves the content.
    await entry.getData(new WritableStream({ write }), { checkCrc32: true, checkLocalDirectory: false });
    return undefined;
  } catch {
    throwIfFull(writeError);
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
    for await (const entry of filesIn(reader)) budget.spend(entry.uncompressedSize);
    const tree = new ArchiveTree({ label: zip.label, display: zip.display }, options);
    const faults = new Map<string, string>();
    for await (const entry of filesIn(reader)) {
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
