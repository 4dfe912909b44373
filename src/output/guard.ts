// The one guard of every output: it replaces only what trajkit wrote, and the run does not read it.
import { type BigIntStats, fstatSync, statSync } from "node:fs";
import { UsageError } from "../base/errors.js";
import { storedChunks, storedSuffix } from "../input/bytes.js";
import { ByteReader } from "../input/decoders/byte-reader.js";
import { type OutputKind, type OwnOutput, ownOutputAt } from "../input/own-output.js";
import type { Outputs } from "../input/paths.js";
import { isStamped } from "../input/stamp.js";
import { pathKey } from "../input/within.js";

const ENDING_BYTES = 256;
/** A report is written in one go, by trajkit or by whatever copies it. */
const WRITING_MS = 1000;

function regularFile(file: string | number): BigIntStats | undefined {
  try {
    const stats = typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return stats.isFile() ? stats : undefined;
  } catch {
    // Reading or writing there will name the cause.
    return undefined;
  }
}

/** Equal for one file, under any name or link. Some file systems have no numbers for their files. */
function identityOf(file: string | number): string | undefined {
  const stats = regularFile(file);
  if (!stats) return undefined;
  if (stats.ino !== 0n) return `${stats.dev}:${stats.ino}`;
  return typeof file === "string" ? pathKey(file) : undefined;
}

export function haveSameBytes(path: string, other: string): boolean {
  if (regularFile(path)?.size !== regularFile(other)?.size) return false;
  const chunks = storedChunks(other);
  const reader = new ByteReader(chunks);
  try {
    for (const chunk of storedChunks(path)) if (!chunk.equals(reader.take(chunk.length))) return false;
    return true;
  } finally {
    chunks.return();
  }
}

/** Some file systems do not keep the time at which a file was made. */
function isUntouchedCopy(path: string, { end }: OwnOutput): boolean {
  const { birthtimeMs, mtimeMs } = statSync(path);
  const wasEditedInPlace = birthtimeMs > 0 && mtimeMs > birthtimeMs + WRITING_MS;
  return end !== undefined && !wasEditedInPlace && end.test(storedSuffix(path, ENDING_BYTES).toString());
}

/**
 * Throws unless nothing is lost if a file of this kind is written to `path`. Without the `draft` that would take its
 * place, it lets pass what only the two together can settle.
 */
export function refuseToReplace(path: string, kind: OutputKind, draft?: string): void {
  // A baseline has been read, and its entries are in the new one. A folder of copies is guarded as a whole.
  if (kind === "baseline" || kind === "copy" || !regularFile(path)?.size) return;
  const refusal = (why: string): UsageError => new UsageError(`Will not overwrite ${path}, which ${why}.`);
  const own = ownOutputAt(path);
  if (own === "empty") return;
  if (own === undefined) throw refusal("trajkit did not write. Check that the output has a name of its own");
  if (own.kind !== kind) throw refusal("holds something else. Choose another name for the output");
  if (draft === undefined || isStamped(path) || isUntouchedCopy(path, own) || haveSameBytes(path, draft)) return;
  throw refusal("was edited, or was not written here by this trajkit. Choose another name, or delete it first");
}

/** The files that a run will replace, and those to which its standard streams go. */
export class OutputFiles implements Outputs {
  /** The name of each, by identity. */
  readonly #files = new Map<string, string>();

  add(file: string | number, name = String(file)): void {
    const identity = identityOf(file);
    if (identity !== undefined) this.#files.set(identity, name);
  }

  includes(file: string | 0, named: boolean): boolean {
    const name = this.#files.size > 0 ? this.#files.get(identityOf(file) ?? "") : undefined;
    if (name !== undefined && named)
      throw new UsageError(`Will not overwrite ${name}, which is an input too. Choose another output.`);
    return name !== undefined;
  }
}
