import { InputError } from "../../base/errors.js";
import { asName, asObject } from "../../base/json.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import { Sieve } from "../../input/sieve.js";

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const ONLY_IDS = new Sieve({ sessionId: "keep", "*": "drop" });

/** Each `sessionId` in a file whose name is not of the agent's own pattern, and which may so have been joined. */
export function joinedIds(file: InputFile, ownName = UUID): string[] {
  if (ownName.test(file.stem)) return [];
  const ids = new Set<string>();
  try {
    for (const { value } of recordsOf(file, { sieve: ONLY_IDS })) ids.add(asName(asObject(value).sessionId) ?? "");
  } catch (error) {
    // The file's reader meets the same fault, and reports it.
    if (!(error instanceof InputError)) throw error;
  }
  // They go into paths.
  return [...ids].filter((id) => /^[\w-]+$/.test(id));
}
