// The values of a Parquet file as JSON text.
import { isUtf8 } from "node:buffer";
import type { ParquetParsers, SchemaElement } from "hyparquet";

/** A value of the JSON type, which goes on as it was written. */
class JsonText {
  constructor(readonly text: string) {}
}

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** How a column's times and JSON values are read. A time that the file gives no zone gets none. */
export function parsersFor({ logical_type: type }: SchemaElement): Partial<ParquetParsers> {
  const zone = type?.type === "TIMESTAMP" && !type.isAdjustedToUTC ? "" : "Z";
  const time = (milliseconds: bigint): string | undefined =>
    (new Date(Number(milliseconds)).toJSON() as string | null)?.replace(/(\.000)?Z$/, zone);
  return {
    timestampFromMilliseconds: time,
    timestampFromMicroseconds: (count) => time(count / 1000n),
    timestampFromNanoseconds: (count) => time(count / 1_000_000n),
    dateFromDays: (days) => time(BigInt(days) * 86_400_000n)?.split("T")[0],
    jsonFromBytes: (bytes) => bytes && new JsonText(asBuffer(bytes).toString().replaceAll("\n", " ")),
  };
}

/** Every record has the fields of all the others, as nulls. Those are left out, or calls would gain arguments. */
export function jsonOf(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null || value instanceof Date) return JSON.stringify(value) ?? "null";
  if (value instanceof JsonText) return value.text;
  if (value instanceof Uint8Array) return JSON.stringify(asBuffer(value).toString(isUtf8(value) ? "utf8" : "base64"));
  if (Array.isArray(value)) return `[${value.map(jsonOf).join()}]`;
  const members = Object.entries(value).filter(([, member]) => member !== null && member !== undefined);
  return `{${members.map(([name, member]) => `${JSON.stringify(name)}:${jsonOf(member)}`).join()}}`;
}
