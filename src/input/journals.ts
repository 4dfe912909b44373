// The files that SQLite keeps beside a database, and what their first bytes say about a write in progress.
import { errorCode } from "../base/errors.js";
import { storedChunks, storedPrefix } from "./bytes.js";
import type { InputFile } from "./file.js";

export type JournalSuffix = "-wal" | "-journal";

const WAL_MAGICS = ["377f0682", "377f0683"];
const WAL_HEADER = { size: 32, pageSize: 8, salts: 16 } as const;
const FRAME_HEADER = { size: 24, salts: 8 } as const;
const SALTS_SIZE = 8;

export interface Journal {
  readonly file: InputFile;
  readonly suffix: JournalSuffix;
  /** It holds random numbers that are new for each transaction of a `-journal`, and each restart of a `-wal`. */
  readonly header: Buffer;
}

export function journalOf(database: InputFile, suffix: JournalSuffix | "-shm"): InputFile | undefined {
  const [, name, compression = ""] = /^(.*?)(\.gz|\.zstd?)?$/is.exec(database.baseName) ?? [];
  return database.neighbour(`${name}${suffix}${compression}`);
}

/** The name of the database to which a journal of this name belongs. Any other name stays as it is. */
export const databaseOfJournal = (name: string): string => name.replace(/-(wal|journal|shm)$/, "");

function headerOf({ path }: InputFile): Buffer {
  try {
    return storedPrefix(path, WAL_HEADER.size);
  } catch (error) {
    if (errorCode(error) === "ENOENT") return Buffer.alloc(0);
    throw error;
  }
}

/** Those that SQLite would use. It passes over one that is empty or starts with a zero. */
export function journalsInUse(database: InputFile): Journal[] {
  return (["-wal", "-journal"] as const).flatMap((suffix) => {
    const file = journalOf(database, suffix);
    const header = file && headerOf(file);
    return file && header?.[0] ? { file, suffix, header } : [];
  });
}

/** Whether it is a `-wal` file as SQLite writes it, and so not compressed. */
export function isPlainWal({ suffix, header }: Journal): boolean {
  return suffix === "-wal" && header.length === WAL_HEADER.size && WAL_MAGICS.includes(header.toString("hex", 0, 4));
}

/** A restarted `-wal` keeps its size. This ends soon after the frames that carry the header's salts, as SQLite does. */
export function* currentFrames({ file, header }: Journal): Generator<Buffer, void> {
  const frameSize = FRAME_HEADER.size + header.readUInt32BE(WAL_HEADER.pageSize);
  const salts = header.subarray(WAL_HEADER.salts, WAL_HEADER.salts + SALTS_SIZE);
  let saltsAt = WAL_HEADER.size + FRAME_HEADER.salts;
  for (const chunk of storedChunks(file.path)) {
    yield chunk;
    for (; saltsAt + SALTS_SIZE <= chunk.length; saltsAt += frameSize)
      if (saltsAt >= 0 && !salts.equals(chunk.subarray(saltsAt, saltsAt + SALTS_SIZE))) return;
    saltsAt -= chunk.length;
  }
}
