// The validator knows only doubles. So each long number of a schema or a value is replaced by a stand-in: an integer
// that compares with the schema's numbers as the original does, and equals another only if the originals are equal.
import { getOrCreate } from "../../base/collections.js";
import { isObject } from "../../base/json.js";
import { replaceLong } from "../../base/long-integers.js";

/** Stand-ins count from here in twos, which a double holds exactly. */
const FIRST = 2 ** 53;
/** How many stand-ins lie between those of two numbers of the schema. */
const SPACING = 2 ** 26;

/** A number counts as the digits with which it is written, and not as their nearest double. */
function sizeOf(long: number | bigint): bigint {
  const written = String(long).replace("Infinity", "1e+309");
  const [, whole = "", fraction = "", exponent = 0] = /(\d+)\.?(\d*)(?:e\+(\d+))?/.exec(written) ?? [];
  return BigInt(whole + fraction + "0".repeat(Number(exponent) - fraction.length));
}

class StandIns {
  readonly schema: unknown;
  /** The sizes of the schema's long numbers, in rising order. */
  readonly #sizes: bigint[];
  readonly #originals = new Map<string, string>();

  constructor(schema: unknown) {
    const sizes = new Set<bigint>();
    replaceLong(schema, (long) => sizes.add(sizeOf(long)));
    this.#sizes = [...sizes].sort((a, b) => (a < b ? -1 : 1));
    this.schema = replaceLong(schema, (long) => {
      const standIn = this.#standInFor(long, new Map());
      this.#originals.set(String(standIn), String(long));
      return standIn;
    });
  }

  /** The value itself, if it holds no long number. */
  replaceIn(value: unknown): unknown {
    const others = new Map<bigint, number>();
    return replaceLong(value, (long) => this.#standInFor(long, others));
  }

  /** A message of the validator, with the schema's own numbers. */
  restore(message: string): string {
    return message.replace(/-?\d{16}\d*/g, (digits) => this.#originals.get(digits) ?? digits);
  }

  /** `others` numbers the sizes that the schema lacks. */
  #standInFor(long: number | bigint, others: Map<bigint, number>): number {
    const size = sizeOf(long);
    const rank = this.#countUpTo(size);
    const offset = this.#sizes[rank - 1] === size ? 0 : getOrCreate(others, size, () => others.size + 1);
    return (long < 0 ? -1 : 1) * (FIRST + 2 * (rank * SPACING + offset));
  }

  #countUpTo(size: bigint): number {
    let [low, high] = [0, this.#sizes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#sizes[middle] as bigint) <= size) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

const bySchema = new WeakMap<object, StandIns>();

export function standInsFor(schema: unknown): StandIns {
  if (!isObject(schema)) return new StandIns(schema);
  const standIns = bySchema.get(schema) ?? new StandIns(schema);
  bySchema.set(schema, standIns);
  return standIns;
}
