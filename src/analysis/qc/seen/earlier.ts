// Looks a batch's runs and instructions up in the other deliveries of a seen file.
import { getOrCreate } from "../../../base/collections.js";
import { firstNotBelow } from "../../../base/sorted.js";
import { keyOf } from "../batch/copies.js";
import type { Instructions } from "../batch/instructions.js";
import type { Member } from "../batch/member.js";
import { wordsIn } from "../batch/sentences.js";
import { ROUNDS } from "../batch/templates.js";
import { hashesIn, spelt } from "./digests.js";
import type { Delivery } from "./format.js";
import { areAlike, keyIn, type Sketch, sketchOf, withoutFixed } from "./sketch.js";

/** A round, a key and a task's number fit in one number. */
const [KEY_RANGE, TASK_RANGE] = [2 ** 24, 2 ** 23];
/** So many comparisons for each key keep the time linear. */
const COMPARED = 4;

const startOf = (sketch: Sketch, round: number): number => (round * KEY_RANGE + keyIn(sketch, round)) * TASK_RANGE;

/** The tasks of some deliveries. A delivery goes by its place in the file, from 1. */
class EarlierTasks {
  readonly #byDigest = new Map<string, number>();
  readonly #tasks: (Sketch & { readonly delivery: number })[] = [];
  readonly #fixed = new Map<number, Set<number>>();
  readonly #index: Float64Array;

  constructor(deliveries: ReadonlyMap<number, Delivery>) {
    for (const [delivery, { fixed, runs }] of deliveries) {
      this.#fixed.set(delivery, hashesIn(fixed));
      for (const { instruction } of runs) {
        if (!instruction || this.#byDigest.has(instruction.digest)) continue;
        this.#byDigest.set(instruction.digest, delivery);
        this.#tasks.push({ delivery, pairs: instruction.pairs, keys: Buffer.from(instruction.keys, "base64") });
      }
    }
    this.#index = new Float64Array(this.#tasks.length * ROUNDS);
    for (const [number, task] of this.#tasks.entries())
      for (let round = 0; round < ROUNDS; round++) this.#index[number * ROUNDS + round] = startOf(task, round) + number;
    this.#index.sort();
  }

  /** The first delivery with this instruction, or with its template. Each is compared without its own fixed text. */
  find(instructions: Instructions, number: number): number | undefined {
    const exact = this.#byDigest.get(instructions.digests[number] ?? "");
    if (exact !== undefined || this.#tasks.length === 0) return exact;
    const sentences = instructions.sentencesOf(number);
    const taskPairs = wordsIn(withoutFixed(sentences, instructions.fixedIn(number))) + 1;
    const known = new Map<string, Set<number>>();
    for (const [delivery, fixed] of this.#fixed) {
      const task = withoutFixed(sentences, fixed);
      const alike = getOrCreate(known, task.map(({ hash }) => hash).join(), () =>
        this.#like(sketchOf(task), taskPairs),
      );
      if (alike.has(delivery)) return delivery;
    }
    return undefined;
  }

  #like(sketch: Sketch, taskPairs: number): Set<number> {
    const candidates = new Set<number>();
    for (let round = 0; round < ROUNDS; round++) {
      const start = startOf(sketch, round);
      const first = firstNotBelow(this.#index, start);
      for (const entry of this.#index.subarray(first, first + COMPARED))
        if (entry < start + TASK_RANGE) candidates.add(entry - start);
    }
    const tasks = [...candidates].flatMap((number) => this.#tasks[number] ?? []);
    return new Set(tasks.flatMap((task) => (areAlike(sketch, task, taskPairs) ? task.delivery : [])));
  }
}

/** Each answer is the number of the delivery. */
export class Earlier {
  readonly #runs = new Map<string, number>();
  readonly #instructions = new Map<number, number | undefined>();
  #tasks: EarlierTasks | undefined;

  /** `isEarlier` says whether a delivery counts for a session. One that came after the session was accepted does not. */
  constructor(
    readonly deliveries: ReadonlyMap<number, Delivery>,
    members: readonly Member[],
    readonly instructions: Instructions,
    readonly isEarlier: (delivery: number, member: Member) => boolean,
  ) {
    const wanted = new Set(members.map((member) => spelt(keyOf(member) ?? "")));
    for (const [number, { runs }] of deliveries)
      for (const { steps } of runs)
        for (const step of steps.split(" "))
          if (wanted.has(step) && !this.#runs.has(step)) this.#runs.set(step, number);
  }

  withRun(member: Member): number | undefined {
    const key = keyOf(member);
    return this.#ifEarlier(key === undefined ? undefined : this.#runs.get(spelt(key)), member);
  }

  withInstruction(member: Member & { readonly instruction: number }): number | undefined {
    this.#tasks ??= new EarlierTasks(this.deliveries);
    const { instruction } = member;
    if (!this.#instructions.has(instruction))
      this.#instructions.set(instruction, this.#tasks.find(this.instructions, instruction));
    return this.#ifEarlier(this.#instructions.get(instruction), member);
  }

  #ifEarlier(delivery: number | undefined, member: Member): number | undefined {
    return delivery !== undefined && this.isEarlier(delivery, member) ? delivery : undefined;
  }
}
