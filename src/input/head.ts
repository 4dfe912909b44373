import { asArray, isObject, type JsonObject } from "../base/json.js";
import type { Wording } from "../base/languages.js";
import { prefixOf } from "./bytes.js";
import { Database } from "./database.js";
import type { InputFile } from "./file.js";
import { jsonLinesOf } from "./json-lines.js";
import { layoutOf } from "./records.js";
import { isSqlite, lacksItsWal } from "./snapshot.js";

/** The start of a file: all that detection and grouping may look at. */
export interface Head {
  readonly file: InputFile;
  readonly container: "lines" | "document" | "sqlite" | "text" | "binary" | "empty";
  /** The first bytes as text, with line feeds for line ends. Empty unless the container is `text`. */
  readonly text: string;
  /** The first lines, the first items of a list, or the one object. */
  readonly values: readonly unknown[];
  /** Those of `values` that are objects. */
  readonly records: readonly JsonObject[];
  /** The whole value, where the container is `document`. */
  readonly document?: unknown;
  /** Where the container is `sqlite`. Whoever made the head closes it. */
  readonly database?: Database;
  /** What may be missing from this input, though nothing shows that it is. */
  readonly caveat?: Wording;
  /** Why a file that opens like JSON does not parse. */
  readonly fault?: Wording;
}

/** How many records a head holds: few at first, and many if detection is still unsure. */
export const HEAD_RECORDS = { narrow: 12, wide: 1000 } as const;

const TEXT_BYTES = 64 * 1024;

function firstLines(file: InputFile, limit: number): unknown[] {
  const values: unknown[] = [];
  let seen = 0;
  for (const { value, damage } of jsonLinesOf(file)) {
    if (!damage) values.push(value);
    if (++seen >= limit) break;
  }
  return values;
}

function jsonHead(file: InputFile, values: readonly unknown[], document?: unknown): Head {
  const container = document === undefined ? "lines" : "document";
  return { file, container, text: "", values, records: values.filter(isObject), document };
}

function textHead(file: InputFile, fault: Wording | undefined): Head {
  const text = new TextDecoder().decode(prefixOf(file, TEXT_BYTES)).replaceAll("\r\n", "\n");
  const nothing = { file, text: "", values: [], records: [] };
  if (text.trim() === "") return { ...nothing, container: "empty" };
  // Logs can hold a stray NUL from a command's output, but not at their start.
  return text.slice(0, 64).includes("\0")
    ? { ...nothing, container: "binary" }
    : { ...nothing, container: "text", text, fault };
}

function databaseHead(file: InputFile, start: Buffer): Head {
  const caveat = lacksItsWal(file, start)
    ? {
        en: "The database came without a -wal file. If its agent was running or was killed, the newest rows are in that file.",
        zh: "数据库没有附带 -wal 文件。如果智能体当时仍在运行或被强行结束，最新的记录在那个文件中。",
      }
    : undefined;
  return { file, container: "sqlite", text: "", values: [], records: [], database: new Database(file), caveat };
}

export function headOf(file: InputFile, limit: number): Head {
  const start = prefixOf(file, 32);
  if (isSqlite(start)) return databaseHead(file, start);
  const layout = layoutOf(file);
  if (layout.kind === "lines") return jsonHead(file, firstLines(file, limit));
  if (layout.kind === "text") return textHead(file, layout.fault);
  const { value } = layout;
  return jsonHead(file, isObject(value) ? [value] : asArray(value).slice(0, HEAD_RECORDS.wide), value);
}

/** The same head with more records, or undefined if the file has no more to show. */
export function widen(head: Head): Head | undefined {
  if (head.container !== "lines") return undefined;
  const values = firstLines(head.file, HEAD_RECORDS.wide);
  return values.length > head.values.length ? jsonHead(head.file, values) : undefined;
}
