import { isAscii, isUtf8 } from "node:buffer";
import { type Extract, extract, type Header } from "tar-stream";
import { InputError } from "../../base/errors.js";
import { asObject } from "../../base/json.js";
import { LIMITS } from "../../base/limits.js";
import { yieldPeriodically } from "../../base/pause.js";
import { storedChunks } from "../bytes.js";
import { BrokenStreamError } from "../decoders/errors.js";
import { decompressed } from "../decoders/table.js";
import type { ExpansionBudget } from "../expansion.js";
import { type Scratch, throwIfFull } from "../scratch.js";
import { TAR_BLOCK } from "./tar-header.js";
import { type Entry, type EntryName, save, tooManyEntries, type Unpacked, type Unpacker } from "./unpacker.js";

/** Latin-1 keeps the bytes of a name. Its options lack these in the library's types. */
const OPTIONS: object = { filenameEncoding: "latin1", allowUnknownFormat: true };

/** Only a name in a pax header is known to be UTF-8. */
function nameOf(text: string, inPax: unknown): EntryName {
  const bytes = Buffer.from(text, "latin1");
  return inPax || isAscii(bytes) ? text : { bytes, fallback: isUtf8(bytes) ? bytes.toString() : text };
}

/** `path` has its content, if it is a file. */
function entryOf({ type, linkname, pax: extended, ...header }: Header, path: string): Entry {
  const pax = asObject(extended);
  const name = nameOf(header.name, pax.path);
  if (type === "link" || type === "symlink")
    return { name, link: { to: nameOf(linkname ?? "", pax.linkpath), isHard: type === "link" } };
  if (!type || Object.keys(pax).some((key) => key.startsWith("GNU.sparse.")))
    return {
      name,
      fault: {
        en: "the entry is sparse, or of an unknown type. Unpack the archive with tar",
        zh: "该条目是稀疏文件，或类型未知。请用 tar 解开压缩包",
      },
    };
  return type === "file" || type === "contiguous-file" ? { name, path } : { name };
}

function drained(parser: Extract): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      parser.off("drain", done).off("close", done);
      resolve();
    };
    parser.on("drain", done).on("close", done);
  });
}

/** A tar that breaks off keeps its whole entries. */
export async function untar(chunks: Iterable<Buffer>, budget: ExpansionBudget, scratch: Scratch): Promise<Unpacked> {
  const parser = extract(OPTIONS);
  const entries: Entry[] = [];
  let [fed, endOfEntries, count] = [0, 0, 0];
  let [streamFault, isRefused]: [unknown, boolean] = [undefined, false];
  /** It goes on past a fault in the tar, since only the checksum at the end shows whether the entries are right. */
  const feed = async (): Promise<void> => {
    try {
      for (const chunk of chunks) {
        if (isRefused) return;
        fed += chunk.length;
        if (!parser.destroying && !parser.write(Buffer.from(chunk))) await drained(parser);
        await yieldPeriodically();
      }
    } catch (error) {
      streamFault = error;
    }
    parser.end(undefined);
  };
  const feeding = feed();
  let isBroken = false;
  try {
    for await (const content of parser) {
      const { header, offset } = content;
      if (++count > LIMITS.archiveEntries) throw tooManyEntries();
      budget.spend(header.size);
      endOfEntries = offset + TAR_BLOCK * (1 + Math.ceil(header.size / TAR_BLOCK));
      const entry = header.type === "directory" ? undefined : entryOf(header, scratch.newPath());
      if (entry?.path === undefined) content.resume();
      else await save(content as AsyncIterable<Uint8Array>, entry.path);
      if (entry) entries.push(entry);
    }
  } catch (error) {
    isBroken = true;
    isRefused = error instanceof InputError || "syscall" in Object(error);
    throwIfFull(error);
    if (isRefused) throw error;
  } finally {
    await feeding;
  }
  if (streamFault && !(streamFault instanceof BrokenStreamError)) throw streamFault;
  // Without its closing blocks of zeros, it was cut between two entries.
  return isBroken || streamFault || fed <= endOfEntries ? { entries, fault: new BrokenStreamError() } : { entries };
}

export const unpack: Unpacker = ({ path, tree }, budget, scratch) =>
  untar(decompressed(storedChunks(path), tree.options), budget, scratch);
