import { isDeepStrictEqual } from "node:util";
import { getOrCreate } from "../../base/collections.js";
import type { JsonObject } from "../../base/json.js";

/** Finds a run that comes twice, as in a file that was joined with its copy. Its lines have no ids of their own. */
export class Repeats {
  /** The lines of each run, by the time in its header. */
  readonly #runs = new Map<unknown, JsonObject[]>();
  #run: JsonObject[] = [];
  #place = 0;

  /** Give every line in order, and with a header the time at which its run started. */
  isRepeat(record: JsonObject, startedAt?: unknown): boolean {
    if (startedAt !== undefined) [this.#run, this.#place] = [getOrCreate(this.#runs, startedAt, () => []), 0];
    const isRepeat = this.#place < this.#run.length && isDeepStrictEqual(this.#run[this.#place], record);
    if (!isRepeat) this.#run.splice(this.#place, this.#run.length, record);
    this.#place++;
    return isRepeat;
  }
}
