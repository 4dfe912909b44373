// The one guard of every output: it replaces only what trajkit wrote, and the run does not read it.

import { type BigIntStats, fstatSync, statSync } from "node:fs";
import { UsageError } from "../base/errors.js";
import { verbatim, type Wording } from "../base/languages.js";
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
  // A baseline or a seen file has been read, and its entries are in the new one. A folder of copies is guarded as a whole.
  if (kind === "baseline" || kind === "seen" || kind === "copy" || !regularFile(path)?.size) return;
  const refusal = (why: Wording): UsageError =>
    new UsageError({ en: `Will not overwrite ${path}, which ${why.en}.`, zh: `不会覆盖 ${path}：${why.zh}。` });
  const own = ownOutputAt(path);
  if (own === "empty") return;
  if (own === undefined)
    throw refusal({
      en: "trajkit did not write. Check that the output has a name of its own",
      zh: "它不是 trajkit 写出的。请确认输出用的是单独的文件名",
    });
  if (own.kind !== kind)
    throw refusal({
      en: "holds something else. Choose another name for the output",
      zh: "其中是别的内容。请为输出另取名字",
    });
  if (draft === undefined || isStamped(path) || isUntouchedCopy(path, own) || haveSameBytes(path, draft)) return;
  throw refusal({
    en: "was edited, or was not written here by this trajkit. Choose another name, or delete it first",
    zh: "它被编辑过，或不是当前的 trajkit 在此处写出的。请另取名字，或先删除它",
  });
}

/** The files that a run will replace, and those to which its standard streams go. */
export class OutputFiles implements Outputs {
  /** The name of each, by identity. */
  readonly #files = new Map<string, Wording>();

  add(file: string | number, name = verbatim(String(file))): void {
    const identity = identityOf(file);
    if (identity !== undefined) this.#files.set(identity, name);
  }

  includes(file: string | 0, named: boolean): boolean {
    const name = this.#files.size > 0 ? this.#files.get(identityOf(file) ?? "") : undefined;
    if (name !== undefined && named)
      throw new UsageError({
        en: `Will not overwrite ${name.en}, which is an input too. Choose another output.`,
        zh: `不会覆盖 ${name.zh}：它同时也是输入。请另选输出位置。`,
      });
    return name !== undefined;
  }
}
