// Parquet files from models, and DuckDB as their independent reader.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { onTestFinished } from "vitest";
import { parquetWriter } from "../src/writers/parquet/index.js";
import { folderWith } from "./support.js";
import { written } from "./writer-support.js";

const OFFLINE = { autoinstall_known_extensions: "false", autoload_known_extensions: "false", threads: "1" };

/** A function that runs SQL in a folder of tables. Integers come back as numbers. */
export async function queriesIn(folder: string) {
  const instance = await DuckDBInstance.create(":memory:", OFFLINE);
  const connection = await instance.connect();
  onTestFinished(() => {
    connection.closeSync();
    instance.closeSync();
  });
  await connection.run(`SET file_search_path = '${folder.replaceAll("'", "''")}'`);
  return async (sql: string) =>
    (await connection.runAndReadAll(sql))
      .getRowsJS()
      .map((row) => row.map((cell) => (typeof cell === "bigint" ? Number(cell) : cell)));
}

export async function exported(models) {
  const folder = folderWith();
  const sink = await parquetWriter.open((name) => (bytes) => appendFileSync(join(folder, name), bytes));
  for (const model of models)
    await sink.add(structuredClone(written(parquetWriter, model).rows), model.provenance.input);
  await sink.close();
  return queriesIn(folder);
}

/** By source, the fields of `stats` that `TOTALS` recomputes. */
export const totalsInStats = ({ sources }) =>
  sources
    .filter(({ ok, partial }) => ok + partial > 0)
    .map((row) => [
      ...[row.source, row.ok + row.partial, row.turns, row.subagents, row.replies, row.toolCalls],
      ...[row.inputTokens, row.outputTokens, row.cacheReadTokens, row.cacheWriteTokens, row.reasoningTokens],
      ...[row.turns, row.humanTurns, row.replies],
      ...[row.toolCalls, row.toolResults, row.markedResults, row.failed, row.refused, row.cancelled],
    ]);

export const TOTALS = `
  WITH s AS (FROM 'sessions.parquet'),
  totals AS (
    SELECT source, count(*), sum(turns), sum(subagents), sum(replies), sum(tool_calls), sum(input_tokens),
      sum(output_tokens), sum(cache_read_tokens), sum(cache_write_tokens), sum(reasoning_tokens)
    FROM s GROUP BY source),
  turns AS (
    SELECT session_key, count(*) FILTER (NOT copied) AS own FROM (
      SELECT session_key, arg_min(inherited, seq) AS copied FROM 'messages.parquet'
      WHERE trajectory_id = 'main' AND turn IS NOT NULL GROUP BY session_key, turn)
    GROUP BY session_key),
  own_turns AS (SELECT source, coalesce(sum(own), 0) FROM s LEFT JOIN turns USING (session_key) GROUP BY source),
  messages AS (
    SELECT source, count(*) FILTER (author = 'human' AND NOT inherited), count(*) FILTER (author = 'model' AND NOT inherited)
    FROM s LEFT JOIN 'messages.parquet' USING (session_key) GROUP BY source),
  calls AS (
    SELECT source, count(call_part_id) FILTER (NOT inherited), count(*) FILTER (NOT result_inherited),
      count(is_error) FILTER (NOT result_inherited), count(*) FILTER (failure = 'failed' AND NOT result_inherited),
      count(*) FILTER (failure = 'refused' AND NOT result_inherited),
      count(*) FILTER (failure = 'cancelled' AND NOT result_inherited)
    FROM s LEFT JOIN 'tool_calls.parquet' USING (session_key) GROUP BY source)
  FROM totals JOIN own_turns USING (source) JOIN messages USING (source) JOIN calls USING (source) ORDER BY source`;
