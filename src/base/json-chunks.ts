import { isObject, toJson } from "./json.js";
import { MIB } from "./limits.js";

/** Deep enough to reach the single messages of a model or a training row. */
const OPENED_LEVELS = 4;

function* pieces(value: unknown, levels: number): Generator<string, void> {
  if (levels > 0 && Array.isArray(value) && value.length > 0) {
    for (const [index, item] of value.entries()) {
      yield index === 0 ? "[" : ",";
      yield* pieces(item, levels - 1);
    }
    yield "]";
  } else if (levels > 0 && isObject(value)) {
    const fields = Object.entries(value).filter(([, held]) => held !== undefined);
    yield "{";
    for (const [index, [key, held]] of fields.entries()) {
      yield `${index === 0 ? "" : ","}${toJson(key)}:`;
      yield* pieces(held, levels - 1);
    }
    yield "}";
  } else yield toJson(value);
}

/** A document as one line of JSON, in chunks, since the whole may be longer than a string can be. */
export function* jsonLine(document: unknown): Generator<string, void> {
  let chunk = "";
  for (const piece of pieces(document, OPENED_LEVELS)) {
    chunk += piece;
    if (chunk.length < MIB) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}\n`;
}
