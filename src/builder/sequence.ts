import type { Loc } from "../model/values.js";
import type { Thread } from "./thread.js";

/** For logs that number their records: a number that is left out is a gap, unless it comes later. */
export class Sequence {
  readonly #thread: Thread;
  readonly #name: string;
  readonly #places = new Map<number, Loc>();
  #last = 0;

  /** `name` is the field that holds the numbers. */
  constructor(thread: Thread, name: string) {
    this.#thread = thread;
    this.#name = name;
  }

  add(number: unknown, loc: Loc): void {
    if (Number.isSafeInteger(number) && !this.#places.has(number as number)) this.#places.set(number as number, loc);
  }

  /** Where a record may lack its number, it takes the place of the one after the last. */
  addOrNext(number: number | undefined, loc: Loc): void {
    this.#last = number ?? this.#last + 1;
    this.add(this.#last, loc);
  }

  /** Reports the gaps. Give `first` where the format fixes the first number, so that a lost start is one too. */
  finish(first?: number): void {
    let expected = first;
    for (const [number, loc] of [...this.#places].sort(([a], [b]) => a - b)) {
      if (expected !== undefined && number > expected)
        this.#thread.gap(loc, {
          en: `\`${this.#name}\` is ${number} where ${expected} should come`,
          zh: `\`${this.#name}\` 应为 ${expected}，实为 ${number}`,
        });
      expected = number + 1;
    }
  }
}
