import { UsageError } from "../base/errors.js";
import { suggestion } from "../base/words.js";
import { modelWriter } from "./model.js";
import type { Writer } from "./writer.js";

// biome-ignore format: one writer a line
export const WRITERS: readonly Writer[] = [
  modelWriter,
];

export function writerFor(id: string): Writer {
  const writer = WRITERS.find((each) => each.id === id);
  if (writer) return writer;
  const ids = WRITERS.map((each) => each.id);
  throw new UsageError(`There is no format "${id}". ${suggestion(id, ids)}`);
}
