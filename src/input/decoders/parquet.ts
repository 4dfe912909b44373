// A Parquet file as JSON Lines, a line for each row. Only one row group is in memory at a time.
// hyparquet's own `parquetRead` is asynchronous, so this calls the steps that it is made of.

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { ColumnChunk, Compressors, DecodedArray, FileMetaData, RowGroup, SchemaTree } from "hyparquet";
import { sum } from "../../base/collections.js";
import { errorCode, UnreadableFileError } from "../../base/errors.js";
import { verbatim, type Wording } from "../../base/languages.js";
import { describeBytes, LIMITS } from "../../base/limits.js";
import { load } from "../../base/load.js";
import { grouped } from "../../base/words.js";
import { jsonOf, parsersFor } from "./parquet-json.js";

type Columns = ReadonlyMap<string, DecodedArray>;

const CHUNK_LENGTH = 64 * 1024;
/** The length of the footer, and the magic. */
const ENDING_BYTES = 8;

function refuseIfTooLarge({ columns, num_rows: rows }: RowGroup): void {
  const total = (key: "total_uncompressed_size" | "num_values"): number =>
    sum(columns.map(({ meta_data }) => Number(meta_data?.[key] ?? 0)));
  const refuse = (limit: Wording): never => {
    throw new UnreadableFileError({
      en: `a row group is past the limit of ${limit.en}. Write it again with smaller row groups`,
      zh: `有一个行组超过上限（${limit.zh}）。请用更小的行组重新写出`,
    });
  };
  if (total("total_uncompressed_size") > LIMITS.rowGroupBytes) refuse(verbatim(describeBytes(LIMITS.rowGroupBytes)));
  if (Math.max(total("num_values"), Number(rows)) > LIMITS.rowGroupValues)
    refuse({ en: `${grouped(LIMITS.rowGroupValues)} values`, zh: `${grouped(LIMITS.rowGroupValues)} 个值` });
}

/** The library's LZ4 fails on an empty page, which a column of nulls has. */
function decompressors(): Compressors {
  const { compressors, decompressLz4Raw } = load<typeof import("hyparquet-compressors")>("hyparquet-compressors");
  return {
    ...compressors,
    LZ4_RAW: (input, length) => (length > 0 ? decompressLz4Raw(input, length) : new Uint8Array()),
  };
}

class ParquetFile {
  readonly #library = load<typeof import("hyparquet")>("hyparquet");
  readonly #size: number;
  readonly #schema: SchemaTree;
  readonly metadata: FileMetaData;

  constructor(readonly descriptor: number) {
    this.#size = fstatSync(descriptor).size;
    const footerBytes = ENDING_BYTES + this.#read(this.#size - ENDING_BYTES, ENDING_BYTES).getUint32(0, true);
    this.metadata = this.#library.parquetMetadata(this.#read(this.#size - footerBytes, footerBytes).buffer);
    this.#schema = this.#library.parquetSchema(this.metadata);
  }

  columnsOf({ columns, num_rows }: RowGroup): Columns {
    const { assembleNested } = load<typeof import("hyparquet/src/assemble.js")>("hyparquet/src/assemble.js");
    const { DEFAULT_PARSERS } = load<typeof import("hyparquet/src/convert.js")>("hyparquet/src/convert.js");
    const values = new Map(columns.map((chunk) => this.#leafOf(chunk, Number(num_rows))));
    return new Map(
      this.#schema.children.map((column) => {
        assembleNested(values, column, DEFAULT_PARSERS);
        const assembled = values.get(column.element.name);
        if (assembled?.length !== Number(num_rows)) throw new Error("a column lacks rows");
        return [column.element.name, assembled];
      }),
    );
  }

  #leafOf({ meta_data: column }: ColumnChunk, rows: number): [path: string, values: DecodedArray] {
    if (!column) throw new Error("a column is encrypted");
    const { readColumn } = load<typeof import("hyparquet/src/column.js")>("hyparquet/src/column.js");
    const { DEFAULT_PARSERS } = load<typeof import("hyparquet/src/convert.js")>("hyparquet/src/convert.js");
    const { getTreePath } = load<typeof import("hyparquet/src/schema.js")>("hyparquet/src/schema.js");
    const { path_in_schema: pathInSchema, dictionary_page_offset, data_page_offset, total_compressed_size } = column;
    const schemaPath = getTreePath(this.#schema, pathInSchema);
    const { element } = schemaPath.at(-1) as SchemaTree;
    const parsers = { ...DEFAULT_PARSERS, ...parsersFor(element) };
    const { data } = readColumn(
      {
        view: this.#read(Number(dictionary_page_offset || data_page_offset), Number(total_compressed_size)),
        offset: 0,
      },
      { groupStart: 0, groupRows: rows, selectStart: 0, selectEnd: rows },
      { ...column, pathInSchema, element, schemaPath, parsers, compressors: decompressors(), utf8: false },
    );
    return [pathInSchema.join("."), this.#library.flatten(data)];
  }

  #read(position: number, length: number): DataView<ArrayBuffer> {
    if (position < 0 || position + length > this.#size) throw new Error("it points outside itself");
    const view = new DataView(new ArrayBuffer(length));
    readSync(this.descriptor, view, 0, length, position);
    return view;
  }
}

/** Detection starts a file several times in a row, and its first group may take seconds to decode. */
let latest: { readonly file: string; readonly columns: WeakRef<Columns> } | undefined;

function firstColumnsOf(file: ParquetFile, group: RowGroup, path: string): Columns {
  const name = `${fstatSync(file.descriptor, { bigint: true }).ctimeNs} ${path}`;
  const columns = (latest?.file === name && latest.columns.deref()) || file.columnsOf(group);
  latest = { file: name, columns: new WeakRef(columns) };
  return columns;
}

function* linesOf(columns: Columns, rows: number): Generator<Buffer, void> {
  const all = [...columns];
  let text = "";
  for (let row = 0; row < rows; row++) {
    text += `${jsonOf(Object.fromEntries(all.map(([name, values]) => [name, values[row]])))}\n`;
    if (text.length < CHUNK_LENGTH && row < rows - 1) continue;
    yield Buffer.from(text);
    text = "";
  }
}

export function* parquetLines(path: string): Generator<Buffer, void> {
  const descriptor = openSync(path, "r");
  let place: Wording = { en: "its Parquet footer", zh: "Parquet 的文件尾" };
  try {
    const file = new ParquetFile(descriptor);
    const groups = file.metadata.row_groups;
    groups.forEach(refuseIfTooLarge);
    for (const [index, group] of groups.entries()) {
      place = { en: `its Parquet row group ${index + 1}`, zh: `Parquet 的第 ${index + 1} 个行组` };
      const rows = Number(group.num_rows);
      if (rows > 0) yield* linesOf(index === 0 ? firstColumnsOf(file, group, path) : file.columnsOf(group), rows);
    }
  } catch (error) {
    if (error instanceof UnreadableFileError || errorCode(error) === "ERR_REQUIRE_ESM") throw error;
    // The library's own message may quote the input.
    throw new UnreadableFileError({
      en: `${place.en} is cut off, damaged or encrypted. Copy the file again, or save it as JSON Lines`,
      zh: `${place.zh}被截断、已损坏或已加密。请重新复制文件，或另存为 JSON Lines`,
    });
  } finally {
    closeSync(descriptor);
  }
}
