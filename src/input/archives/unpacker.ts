// What the reader of one kind of archive takes and gives.

import { closeSync, openSync, writeFileSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import type { Wording } from "../../base/languages.js";
import { LIMITS } from "../../base/limits.js";
import { yieldPeriodically } from "../../base/pause.js";
import { grouped } from "../../base/words.js";
import type { ExpansionBudget } from "../expansion.js";
import type { InputFile } from "../file.js";
import type { Scratch } from "../scratch.js";

/** A name beyond ASCII whose encoding the archive does not state. */
export interface UnmarkedName {
  readonly bytes: Buffer;
  /** As it is shown where no encoding fits. */
  readonly fallback: string;
  readonly isFromWindows?: boolean;
}

export type EntryName = string | UnmarkedName;

/** Anything but a folder. It has one of `path`, `link` and `fault`, unless it is a device or a pipe. */
export interface Entry {
  readonly name: EntryName;
  /** Where it was extracted to. */
  readonly path?: string;
  /** A hard link's target starts at the root, and a symbolic link's at the link. */
  readonly link?: { readonly to: EntryName; readonly isHard: boolean };
  readonly fault?: Wording;
}

export interface Unpacked {
  readonly entries: readonly Entry[];
  /** Why there may be more entries than these. */
  readonly fault?: InputError;
}

/** It gives undefined for a file that is a document, and only packed like an archive. */
export type Unpacker = (file: InputFile, budget: ExpansionBudget, scratch: Scratch) => Promise<Unpacked | undefined>;

export function tooManyEntries(): InputError {
  return new InputError({
    en: `it has more than the limit of ${grouped(LIMITS.archiveEntries)} entries. Split it`,
    zh: `其条目超过 ${grouped(LIMITS.archiveEntries)} 个的上限。请拆分`,
  });
}

export async function save(chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>, path: string): Promise<void> {
  const descriptor = openSync(path, "w");
  try {
    for await (const chunk of chunks) {
      writeFileSync(descriptor, chunk);
      await yieldPeriodically();
    }
  } finally {
    closeSync(descriptor);
  }
}
