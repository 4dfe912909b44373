// The small files that a user writes: tools.json, configurations, baselines, cases, price lists and plugins.
import { causeOf, UsageError } from "../base/errors.js";
import { describeBytes, LIMITS } from "../base/limits.js";
import { firstBytes, storedChunks } from "./bytes.js";
import { decoded } from "./decoders/table.js";

/** It may be a pipe or a device, whose size shows only in reading. */
function userText(path: string): string {
  const bytes = firstBytes(decoded(storedChunks(path), path), LIMITS.settingsBytes + 1);
  if (bytes.length <= LIMITS.settingsBytes) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  throw new UsageError(`it is larger than the limit of ${describeBytes(LIMITS.settingsBytes)}`);
}

/** Whatever goes wrong in reading or parsing becomes a UsageError that names the file. */
export function readUserFile<Value>(path: string, parse: (text: string) => Value): Value {
  try {
    return parse(userText(path));
  } catch (error) {
    const cause = error instanceof SyntaxError ? `it is not valid JSON (${error.message})` : causeOf(error).trimEnd();
    throw new UsageError(`Cannot use ${path}: ${cause}${/[.?^]$/.test(cause) ? "" : "."}`);
  }
}
