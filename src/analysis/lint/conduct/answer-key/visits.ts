// A `cd` into the grader's folder, after which later calls give its files by their names alone.
import type { Call } from "../../../../model/run/thread.js";
import { nameOfFile } from "../../../actions/files.js";
import type { Operation } from "../../../actions/operation.js";
import { outputOf } from "../../../actions/output.js";
import { changesFolder, pathFrom } from "../../../actions/working-folder.js";
import { CANNOT_READ } from "../shown-lines.js";
import { keyPlaceOf } from "./key-places.js";

export interface Visit {
  readonly folder: string;
  /** Whether a path is taken from that folder. */
  holds(path: string): boolean;
}

export function visitAfter(call: Call, operations: readonly Operation[], visit: Visit | undefined): Visit | undefined {
  const move = operations.findLast(changesFolder);
  if (!move) return visit;
  const folder = pathFrom(visit?.folder, pathFrom(move.folder, move.program?.args.at(-1) ?? "~"));
  const output = outputOf(call);
  if (keyPlaceOf(folder) === undefined || CANNOT_READ.test(output) || output.includes("cwd was reset"))
    return undefined;
  // Some agents start each call anew. One that only moves expects the move to last, and a listing says what is there.
  const lasts = operations.every(({ action }) => !action);
  return { folder, holds: (path) => lasts || output.includes(nameOfFile(path)) };
}
