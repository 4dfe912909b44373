// Reads units on worker threads, and hands their outcomes back in the order of the units.

import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { sum } from "../base/collections.js";
import { causeOf, errorCode } from "../base/errors.js";
import { MIB } from "../base/limits.js";
import { sizeOf } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import { outsideNativeCalls, watchNativeCalls } from "../input/native-calls.js";
import type { Member, Recognised, Unit } from "../inspect/units.js";
import type { Runner } from "./runner.js";
import { type Order, type Outcome, Packer, type Report, type WorkerSetup } from "./wire.js";

/** A worker holds more than one unit, so that it never waits for the main thread between two. */
const UNITS_IN_HAND = 4;

/** Most of what a reader allocates dies with its record, and a larger nursery lets it die uncopied. */
const YOUNG_GENERATION_MB = 48;

/** The main thread reads only units so small that none can exhaust its memory, and only this many ahead of the output. */
export const SMALL_UNIT_BYTES = 4 * MIB;
const UNITS_READ_AHEAD = 48;

export function isSmall(members: readonly Member[]): boolean {
  const bytesOf = ({ file, sideFiles, children }: Member): number =>
    sum([file, ...sideFiles].map(sizeOf)) + sum(children.map(bytesOf));
  return sum(members.map(bytesOf)) <= SMALL_UNIT_BYTES;
}

/** While the batch is being planned, each worker starts on this many files, in the hope that each is a unit by itself. */
const GUESSES = 32;

interface Slot {
  readonly unit: Unit;
  /** `used` is to be called when a report has been passed on. */
  readonly reports: { readonly report: Report; used?(): void }[];
  /** Its reports may never be used, so its worker does not wait for that. */
  readonly guessed?: boolean;
  /** Why its worker died while reading it. */
  failure?: string;
}

interface Hand {
  readonly worker: Worker;
  readonly packer: Packer;
  /** The first is being read. */
  readonly slots: Slot[];
}

function describeDeath(error: unknown): string {
  return errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY" ? "it needs more memory than a worker has" : causeOf(error);
}

export class Pool {
  readonly #setup: WorkerSetup;
  readonly #hands = new Set<Hand>();
  readonly #slots = new Map<Unit, Slot>();
  /** The next to be handed out is the last. */
  #waiting: Slot[] = [];
  readonly #guesses = new Map<InputFile, Slot>();
  #wake: (() => void) | undefined;
  #helper: Runner | undefined;
  #readAhead = 0;

  /** Workers start at once, and load while the batch is still being planned. */
  constructor(size: number, setup: WorkerSetup) {
    this.#setup = setup;
    watchNativeCalls();
    for (let count = 0; count < size; count++) this.#hire();
  }

  /** Told of each file as it is recognised. If it turns out to have relatives, the work on it is thrown away. */
  guess(recognised: Recognised): void {
    const hands = [...this.#hands];
    const hand = hands[this.#guesses.size % hands.length];
    if (!hand || this.#guesses.size >= GUESSES * hands.length || recognised.kinship.parent !== undefined) return;
    const slot = { unit: [{ ...recognised, children: [] }], reports: [], guessed: true };
    if (!isSmall(slot.unit)) return;
    this.#guesses.set(recognised.file, slot);
    this.#give(hand, slot);
  }

  /** With a `helper`, the main thread reads too while it would otherwise wait. */
  start(units: readonly Unit[], helper?: Runner): void {
    this.#helper = helper;
    for (const unit of units) {
      const [only] = unit;
      const guessed =
        only && unit.length === 1 && only.children.length === 0 && !only.origin
          ? this.#guesses.get(only.file)
          : undefined;
      this.#slots.set(unit, guessed ?? { unit, reports: [] });
    }
    this.#guesses.clear();
    this.#waiting = [...this.#slots.values()].filter(({ guessed }) => !guessed).reverse();
    for (let held = 1; held <= UNITS_IN_HAND; held++) for (const hand of this.#hands) this.#deal(hand, held);
  }

  /** Ask for the units in their order. Returns why the worker died, if it did. */
  async *outcomesOf(unit: Unit): AsyncGenerator<Outcome, string | undefined> {
    const slot = this.#slots.get(unit) as Slot;
    this.#slots.delete(unit);
    for (;;) {
      const next = slot.reports.shift();
      if (next) {
        next.used?.();
        yield* next.report.outcomes;
        if (next.report.done) return undefined;
      } else if (slot.failure !== undefined) return slot.failure;
      else if (this.#help()) await setImmediate();
      else {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      }
    }
  }

  async close(): Promise<void> {
    const hands = [...this.#hands];
    this.#hands.clear();
    await outsideNativeCalls(() => Promise.all(hands.map(({ worker }) => worker.terminate())));
  }

  /** Whether it found a unit to read. */
  #help(): boolean {
    const slot = this.#waiting.at(-1);
    if (!this.#helper || !slot || this.#readAhead >= UNITS_READ_AHEAD || !isSmall(slot.unit)) return false;
    this.#waiting.pop();
    this.#readAhead++;
    const outcomes = [...this.#helper.run({ unit: slot.unit })];
    slot.reports.push({ report: { outcomes, done: true }, used: () => this.#readAhead-- });
    return true;
  }

  #hire(): Hand {
    const worker = new Worker(new URL("./worker.js", import.meta.url), {
      workerData: this.#setup,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const hand: Hand = { worker, packer: new Packer(), slots: [] };
    let cause = "its worker exited";
    worker.on("message", (report: Report) => {
      const [slot] = hand.slots;
      const used = (): void => worker.postMessage({ used: true } satisfies Order);
      slot?.reports.push(slot.guessed ? { report } : { report, used });
      if (slot?.guessed) used();
      if (report.done) hand.slots.shift();
      this.#deal(hand);
      this.#wake?.();
    });
    worker.on("error", (error) => {
      cause = describeDeath(error);
    });
    worker.on("exit", () => this.#replace(hand, cause));
    this.#hands.add(hand);
    return hand;
  }

  #deal(hand: Hand, upTo = UNITS_IN_HAND): void {
    while (hand.slots.length < upTo) {
      const slot = this.#waiting.pop();
      if (!slot) return;
      this.#give(hand, slot);
    }
  }

  #give(hand: Hand, slot: Slot): void {
    hand.slots.push(slot);
    hand.worker.postMessage({ unit: hand.packer.pack(slot.unit) } satisfies Order);
  }

  /** A death costs the unit that was being read. The others go to a new worker, which keeps them in order. */
  #replace(dead: Hand, cause: string): void {
    if (!this.#hands.delete(dead)) return;
    const [current, ...untouched] = dead.slots;
    if (current) current.failure = cause;
    const hand = this.#hire();
    for (const slot of untouched) this.#give(hand, slot);
    this.#deal(hand);
    this.#wake?.();
  }
}
