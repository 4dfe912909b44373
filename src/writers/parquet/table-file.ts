// One Parquet file, written a row group at a time.
import type { ParquetWriter } from "hyparquet-writer";
import { type Cell, type Heading, type Row, TYPES } from "./columns.js";

type Library = typeof import("hyparquet-writer");

/** A row group ends with the row that reaches either bound. */
export const ROW_GROUP = { rows: 20_000, bytes: 8 * 2 ** 20 } as const;
const CELL_BYTES = 8;

export class TableFile {
  readonly #headings: readonly (readonly [string, Heading])[];
  readonly #writer: ParquetWriter;
  readonly #drain: () => void;
  #rows: Row[] = [];
  #bytes = 0;

  constructor(library: Library, headings: Readonly<Record<string, Heading>>, append: (bytes: Uint8Array) => void) {
    this.#headings = Object.entries(headings);
    const buffer = new library.ByteWriter();
    const columns = this.#headings.map(([name, { type }]) => ({
      name,
      repetition_type: "OPTIONAL" as const,
      ...TYPES[type],
    }));
    const schema = [{ name: "root", num_children: columns.length }, ...columns];
    this.#writer = new library.ParquetWriter({ writer: buffer, schema });
    this.#drain = () => {
      append(buffer.getBytes().slice());
      buffer.index = 0;
    };
  }

  add(row: Row): void {
    this.#rows.push(row);
    for (const cell of row) this.#bytes += CELL_BYTES + (typeof cell === "string" ? Buffer.byteLength(cell) : 0);
    if (this.#rows.length >= ROW_GROUP.rows || this.#bytes >= ROW_GROUP.bytes) this.#writeGroup();
  }

  async close(): Promise<void> {
    if (this.#rows.length > 0) this.#writeGroup();
    await this.#writer.finish();
    this.#drain();
  }

  #writeGroup(): void {
    const columnData = this.#headings.map(([name, { type, long }], index) => ({
      name,
      data: this.#rows.map((row) => stored(row[index] ?? null, type)),
      encoding: long ? ("PLAIN" as const) : undefined,
      // Bounds are held until the footer is written, and those of text would keep whole inputs in memory.
      statistics: type !== "VARCHAR",
    }));
    this.#writer.write({ columnData, rowGroupSize: this.#rows.length });
    this.#drain();
    this.#rows = [];
    this.#bytes = 0;
  }
}

function stored(cell: Cell, type: Heading["type"]): Cell | bigint {
  return typeof cell === "number" && TYPES[type].type === "INT64" ? BigInt(cell) : cell;
}
