// How logs lie on disk and name each other.
import { asName, asObject, type JsonObject } from "../../base/json.js";
import type { InputFile } from "../../input/file.js";
import type { Head } from "../../input/head.js";
import { recordsOf } from "../../input/records.js";
import type { Kinship } from "../contract.js";

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/i;

export const isHeader = ({ type, createdAt }: JsonObject): boolean =>
  type === "session" && typeof createdAt === "number";

export function kinship({ records }: Head): Kinship {
  const header = asObject(records.find(isHeader));
  const [id, parent] = [asName(header.id), asName(header.parentSession)];
  return header.origin === "subagent" ? { id, parent } : { id, origin: parent, lineage: parent };
}

function versionOf({ baseName }: InputFile): number {
  const named = LOG_NAME.exec(baseName);
  return named ? Number(named[1] ?? 0) : Number.NaN;
}

function idOf(file: InputFile): unknown {
  try {
    const [first] = recordsOf(file);
    return asObject(first?.value).id;
  } catch {
    // An unreadable neighbour is reported when its own turn comes.
    return undefined;
  }
}

/** A migration leaves the old log beside the new one, which holds all of it. */
export function olderVersions(file: InputFile): InputFile[] {
  const version = versionOf(file);
  return version > 0
    ? file.filesIn(".").filter((other) => versionOf(other) < version && idOf(other) === idOf(file))
    : [];
}

/** Subagents are sibling sessions in a project's folder, and lie under `subagents` in a download. */
export function nearby(file: InputFile): InputFile[] {
  const siblings = /^--.*--$/.test(file.folders[1] ?? "") ? file.filesIn("..", 1) : [];
  const logs = [...siblings, ...file.filesIn("subagents", 1)].filter(({ baseName }) => LOG_NAME.test(baseName));
  const superseded = new Set(logs.flatMap(olderVersions).map(({ key }) => key));
  return logs.filter(({ key }) => !superseded.has(key));
}
