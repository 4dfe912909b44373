// v1 documents, and the files that they name.
import { InputError } from "../../base/errors.js";
import { asName, asObject, asObjects, asString, isObject, type JsonObject } from "../../base/json.js";
import type { InputFile } from "../../input/file.js";
import { linesOf } from "../../input/lines.js";
import { recordIn, recordsOf } from "../../input/records.js";
import { referencesOf, resultsOf } from "./v1-steps.js";

export const hasV1Label = ({ schema_version }: JsonObject): boolean =>
  asString(schema_version)?.startsWith("ATIF-v1") ?? false;

export const isV1Document = (value: unknown): value is JsonObject =>
  isObject(value) && hasV1Label(value) && Array.isArray(value.steps);

/** The file that a reference names. Undefined for a URL, or for a path that leads out of the folder. */
export function fileAt(from: InputFile, path: unknown): InputFile | undefined {
  return typeof path === "string" && path !== "" && !path.includes("\0") ? from.referenced(path) : undefined;
}

/** The paths that reading `document` will follow. */
function pathsIn(document: JsonObject): unknown[] {
  const embedded = asObjects(document.subagent_trajectories);
  const ids = new Set(embedded.flatMap((child) => asName(child.trajectory_id) ?? []));
  const paths = asObjects(document.steps)
    .filter((step) => step.is_copied_context !== true)
    .flatMap(resultsOf)
    .flatMap(referencesOf)
    .filter((reference) => !ids.has(asName(reference.trajectory_id) ?? ""))
    .map((reference) => reference.trajectory_path);
  return [...paths, document.continued_trajectory_ref, ...embedded.flatMap(pathsIn)];
}

/** A quick text search. Most files refer to no other, and so need not be parsed twice. */
function namesFiles(file: InputFile): boolean {
  for (const { text } of linesOf(file))
    if (/"(?:trajectory_path|continued_trajectory_ref)"(?!: ?null)/.test(text)) return true;
  return false;
}

/** The trajectories that a file names, directly or through others. */
export function referencedFiles(root: InputFile): InputFile[] {
  const seen = new Set([root.key]);
  const found: InputFile[] = [];
  const pending: [InputFile, unknown[]][] = [];
  try {
    if (!namesFiles(root)) return [];
    for (const { value } of recordsOf(root)) if (isV1Document(value)) pending.push([root, pathsIn(asObject(value))]);
  } catch (error) {
    // Reading will meet the same fault, and report it.
    if (!(error instanceof InputError)) throw error;
  }
  for (const [from, paths] of pending) {
    for (const path of paths) {
      const file = fileAt(from, path);
      if (!file || seen.has(file.key)) continue;
      seen.add(file.key);
      const { value } = recordIn(file);
      if (!isV1Document(value)) continue;
      found.push(file);
      pending.push([file, pathsIn(value)]);
    }
  }
  return found;
}
