import { isObject, toJson } from "../base/json.js";
import { MIB } from "../base/limits.js";
import type { Model } from "../model/document.js";

/** Down to a trajectory's messages and steps: document, list, trajectory, list. */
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

/** A model as one line of JSON, in chunks, since the whole may be longer than a string can be. */
export function* modelJson(model: Model): Generator<string, void> {
  let chunk = "";
  for (const piece of pieces(model, OPENED_LEVELS)) {
    chunk += piece;
    if (chunk.length < MIB) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}\n`;
}
