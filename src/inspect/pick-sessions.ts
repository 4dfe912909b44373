import { grouped } from "../base/words.js";
import { reasonOf, type Skip } from "../input/skips.js";
import type { FileReading } from "./read-file.js";

/** A reading, and the id by which it was asked for. */
export type Picked = FileReading & { readonly pickedAs?: string };

/** The sessions of one file that `ids` name. One that has no id goes by its place in the file, from 1. */
export function* pickSessions(
  readings: Iterable<FileReading>,
  ids: readonly string[],
  input: string,
): Generator<Picked | Skip, void> {
  let [place, others] = [0, 0];
  for (const reading of readings) {
    const pickedAs = reading.inspection.session ?? String(place + 1);
    place++;
    if (ids.includes(pickedAs)) yield { ...reading, pickedAs };
    else others++;
  }
  if (others === place) yield { input, reason: reasonOf("noSession") };
  else if (others > 0) yield { input, reason: reasonOf("otherSessions", grouped(others)) };
}
