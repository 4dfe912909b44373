import { UsageError } from "../base/errors.js";
import { suggestion } from "../base/words.js";
import { WRITERS } from "./table.js";
import type { Writer } from "./writer.js";

export function writerFor(id: string): Writer {
  const writer = WRITERS.find((each) => each.id === id);
  if (writer) return writer;
  const ids = WRITERS.map((each) => each.id);
  throw new UsageError(`There is no format "${id}". ${suggestion(id, ids)}`);
}
