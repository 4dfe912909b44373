// Finds the runs of a batch that are copies. Memory holds three keys of each, and the rest waits in a spool.
import { getOrCreate } from "../base/collections.js";
import { yieldPeriodically } from "../base/pause.js";
import type { Scratch } from "../input/scratch.js";
import { reasonOf, type Skip } from "../input/skips.js";
import { copiesAmong } from "../inspect/copies/compare.js";
import type { Original } from "../inspect/copies/delivered.js";
import type { Identity } from "../inspect/copies/identity.js";
import { scoreOfCopy } from "../inspect/copies/trial.js";
import { Spool } from "./spool.js";

/** The runs with one key, where there are several and the key of one is positive. */
function* groupsBy(keys: readonly number[]): Generator<Uint32Array, void> {
  const keyOf = (run: number | undefined): number => Math.abs(keys[run ?? -1] ?? 0);
  const runs = Uint32Array.from(keys.keys()).sort((a, b) => keyOf(a) - keyOf(b) || a - b);
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    while (end < runs.length && keyOf(runs[end]) === keyOf(runs[start])) end++;
    if (end - start === 1) continue;
    const group = runs.subarray(start, end);
    if (group.some((run) => (keys[run] as number) > 0)) yield group;
  }
}

export type Completer = (outline: Identity) => Identity | undefined;

/** A run goes by its number, which counts the runs that were added before it. */
export class Copies {
  readonly #identities: Spool<Identity>;
  readonly #keys: number[][] = [];
  readonly #originals = new Map<number, number>();
  readonly #copies = new Map<number, number[]>();

  constructor(scratch: Scratch) {
    this.#identities = new Spool(scratch);
  }

  add(identity: Identity): number {
    for (const [kind, key] of identity.keys.entries()) {
      this.#keys[kind] ??= [];
      this.#keys[kind].push(key);
    }
    this.#identities.push(identity);
    return this.#identities.length - 1;
  }

  /** Call it once all runs are added. */
  async find(complete?: Completer): Promise<void> {
    const whole = (run: number): (Identity & { run: number }) | [] => {
      const held = this.#identities.at(run);
      const identity = held.isOutline ? complete?.(held) : held;
      return identity ? { ...identity, run } : [];
    };
    for (const keys of this.#keys) {
      for (const group of groupsBy(keys)) {
        const left = [...group].filter((run) => !this.#originals.has(run));
        const runs = left.length > 1 ? left.flatMap(whole) : [];
        for (const [copy, original] of copiesAmong(runs)) this.#originals.set(copy.run, original.run);
        await yieldPeriodically();
      }
    }
    for (const copy of [...this.#originals.keys()].sort((a, b) => a - b))
      getOrCreate(this.#copies, this.#keptFor(copy), () => []).push(copy);
  }

  /** Undefined if the run is kept. */
  skipOf(run: number): Skip | undefined {
    if (!this.#originals.has(run)) return undefined;
    const { input, session, score } = this.#identities.at(run);
    const { input: copyOf, score: original } = this.#identities.at(this.#keptFor(run));
    const reason = session === undefined ? reasonOf("copiedUnnamed", copyOf) : reasonOf("copiedRun", session, copyOf);
    return { input, reason, copyOf, ...scoreOfCopy(score, original) };
  }

  /**
   * For a delivery: what a copy is a copy of. Undefined if the run is kept, and for a row that an evaluator has
   * repeated with its outcome, which is nobody's fault.
   */
  originalOf(run: number): Original | undefined {
    if (!this.#originals.has(run)) return undefined;
    const copy = this.#identities.at(run);
    const { input, session, score, isRow } = this.#identities.at(this.#keptFor(run));
    return isRow && copy.isRow && score?.outcome && !copy.score?.outcome ? undefined : { input, session };
  }

  /** The inputs that hold copies of a run that is kept. */
  inputsLike(run: number): string[] {
    return (this.#copies.get(run) ?? []).map((copy) => this.#identities.at(copy).input);
  }

  close(): void {
    this.#identities.close();
  }

  /** An original may be a copy itself, by a later key. */
  #keptFor(copy: number): number {
    const original = this.#originals.get(copy);
    return original === undefined ? copy : this.#keptFor(original);
  }
}
