import { mapValues, sum } from "../../base/collections.js";
import { countModel } from "../../inspect/counts.js";
import { type ElementsByClass, elementsOf } from "../../model/elements.js";
import type { Run } from "../../model/run/run.js";
import type { Omission } from "../omissions.js";
import type { TableWriter, WriteContext } from "../writer.js";
import { type Row, rowsOf } from "./columns.js";
import { sessionDigest, sessionKeys } from "./key.js";
import { exchangesOf, findingsOf, opensStep, placeMessages, placeParts } from "./subjects.js";
import { TableFile } from "./table-file.js";
import { KEY_COLUMN, TABLES, type TableName } from "./tables.js";

interface SessionRows {
  readonly digest: string;
  readonly tables: Readonly<Record<TableName, readonly Row[]>>;
}

function omissionsOf({ Part, Message, Tool, Trajectory, CompactionRecord }: ElementsByClass): [Omission, number][] {
  return [
    ["reasoning signatures", Part.filter(({ signature }) => signature !== undefined).length],
    ["images and files", Part.filter(({ partType }) => partType === "image" || partType === "file").length],
    ["tool definitions", Tool.filter(({ declared }) => declared).length],
    ["compaction records", CompactionRecord.length],
    ["details of side calls", sum(Trajectory.map(({ sideCalls = [] }) => sideCalls.length))],
    ["source attributes", [...Trajectory.slice(1), ...Message, ...Part].filter(({ attributes }) => attributes).length],
  ];
}

function rows({ model, threads }: Run, context: WriteContext): SessionRows {
  const elements = elementsOf(model);
  for (const [what, count] of omissionsOf(elements)) if (count > 0) context.omit(what, count);
  const messages = model.trajectories.flatMap(placeMessages);
  const parts = placeParts(messages);
  const digest = sessionDigest(model);
  return {
    digest,
    tables: {
      sessions: rowsOf(TABLES.sessions, [{ ...model, digest, counts: countModel(elements) }]),
      steps: rowsOf(TABLES.steps, messages.filter(opensStep)),
      messages: rowsOf(TABLES.messages, messages),
      tool_calls: rowsOf(
        TABLES.tool_calls,
        threads.flatMap((thread) => exchangesOf(thread, parts)),
      ),
      findings: rowsOf(TABLES.findings, findingsOf(model, parts)),
    },
  };
}

export const parquetWriter: TableWriter<SessionRows> = {
  id: "parquet",
  about: "five tables for DuckDB, pandas or Spark: sessions, steps, messages, tool calls and findings",
  layout: "tables",
  holdsFindings: true,
  holdsActions: true,
  rows,
  async open(create) {
    const library = await import("hyparquet-writer");
    const files = Object.values(
      mapValues(TABLES, (columns, name) => ({
        name,
        file: new TableFile(library, { ...KEY_COLUMN, ...columns }, create(`${name}.parquet`)),
      })),
    );
    const keyOf = sessionKeys();
    return {
      add({ digest, tables }, input) {
        const key = keyOf(digest, input);
        for (const { name, file } of files) for (const row of tables[name]) file.add([key, ...row]);
      },
      async close() {
        for (const { file } of files) await file.close();
      },
    };
  },
};
