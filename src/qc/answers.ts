import type { Part } from "../model/metamodel.js";
import type { Thread } from "./subject.js";

/** The last result of each call, by the call's `id`. */
export function resultsByCall({ results }: Thread): ReadonlyMap<string | undefined, Part> {
  return new Map(results.map(({ part }) => [part.call, part]));
}
