// What shows that a file is of the OpenCode family, and which member wrote it.
import { asArray, asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import type { Head } from "../../input/head.js";
import type { Mark } from "../../match/engine.js";
import { dataOf } from "./database.js";
import { isPartEvent } from "./stream.js";

export const isSessionId = (id: unknown): boolean => asString(id)?.startsWith("ses_") ?? false;

export const isExport = ({ info, messages }: JsonObject): boolean =>
  isSessionId(asObject(info).id) && Array.isArray(messages);

export const isStreamEvent = (event: JsonObject): boolean =>
  isSessionId(event.sessionID) && typeof event.timestamp === "number" && (isPartEvent(event) || event.type === "error");

export function hasPartTables({ database }: Head): boolean {
  if (!database) return false;
  return (
    database.has("session", "directory") &&
    database.has("message", "session_id", "data") &&
    database.has("part", "message_id", "data")
  );
}

const SAMPLED_ROWS = 50;

const isKiloVersion = (version: unknown): boolean => asString(version)?.startsWith("7.") ?? false;

function isKiloPart(value: unknown): boolean {
  const { type, metrics, time, state } = asObject(value);
  if (type === "step-finish") return asObject(metrics).source !== undefined || asObject(time).elapsed !== undefined;
  return type === "tool" && asObject(asObject(asObject(state).metadata).approval).source !== undefined;
}

function isKiloDatabase({ database }: Head): boolean {
  if (!database?.has("part", "message_id", "data")) return false;
  if (database.has("kilo_board") || database.hasIndex("recall_part_search_idx")) return true;
  const first = (table: string, column: string) => [
    ...database.rows(table, { columns: [column], limit: SAMPLED_ROWS }),
  ];
  return (
    first("session", "version").some(({ value }) => isKiloVersion(value.version)) ||
    first("part", "data").some((row) => isKiloPart(dataOf(row).value))
  );
}

function isKiloExport({ info, messages }: JsonObject): boolean {
  return (
    isKiloVersion(asObject(info).version) || asObjects(messages).some(({ parts }) => asArray(parts).some(isKiloPart))
  );
}

export const KILO_MARKS = {
  database: {
    id: "kilo-store",
    origin: "the table `kilo_board`, the recall index, sessions of version 7 or Kilo's part fields, Kilo 7.7",
    test: isKiloDatabase,
  },
  export: {
    id: "kilo-session",
    origin: "`info.version` 7, `metrics` on a step or `approval` on a call, Kilo 7.7",
    test: ({ records }) => records.some((record) => isExport(record) && isKiloExport(record)),
  },
  stream: {
    id: "kilo-part",
    origin: "`metrics` or `time.elapsed` on a step, or `approval` on a call, Kilo 7.7",
    test: ({ records }) => records.some((event) => isStreamEvent(event) && isKiloPart(event.part)),
  },
} as const satisfies Record<string, Mark<Head>>;

export const ZCODE_MARK: Mark<Head> = {
  id: "zcode-tables",
  origin: "`model_usage`, `tool_usage` or `session.task_type` beside `part`, ZCode 0.14 to 0.16",
  test: (head) =>
    hasPartTables(head) &&
    [["model_usage"], ["tool_usage"], ["session", "task_type"]].some(([table = "", ...columns]) =>
      head.database?.has(table, ...columns),
    ),
};
