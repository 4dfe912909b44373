import type { InputOptions, Paths } from "../../../engine/options.js";
import { SIDES, type SortOptions } from "./options.js";
import type { Sorter } from "./sorter.js";

/** The code that sorts is loaded only where a folder is asked for. */
export async function sorterFor(paths: Paths, options: SortOptions & InputOptions): Promise<Sorter | undefined> {
  if (SIDES.every((side) => options[side] === undefined)) return undefined;
  return new (await import("./sorter.js")).Sorter([paths].flat(), options);
}
