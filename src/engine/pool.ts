// Reads units on worker threads, and returns their outcomes in the order of the units.

import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { sum } from "../base/collections.js";
import { errorCode, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { MIB } from "../base/limits.js";
import { sizeOf } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import { outsideNativeCalls, watchNativeCalls } from "../input/native-calls.js";
import { filesOf, logsOf, type Member, type Recognised, type Unit } from "../inspect/members.js";
import type { Runner } from "./runner.js";
import { type Outcome, Packer, type Reply, type Request, type WorkerSetup } from "./wire.js";

/** A worker queues more than one unit, so that it never waits for the main thread between two. */
const UNITS_PER_WORKER = 4;

/** Most of what a reader allocates dies with its record, and a larger nursery lets it die uncopied. */
const YOUNG_GENERATION_MB = 48;

/** The main thread reads only units so small that none can exhaust its memory, and only this many ahead of the output. */
export const SMALL_UNIT_BYTES = 4 * MIB;
const UNITS_READ_AHEAD = 48;

export function isSmall(members: readonly Member[]): boolean {
  return sum(members.flatMap(logsOf).flatMap(filesOf).map(sizeOf)) <= SMALL_UNIT_BYTES;
}

/** While the batch is being planned, each worker reads this many files speculatively, as if each were a unit. */
const SPECULATIVE_READS = 32;

interface Slot {
  readonly unit: Unit;
  /** `used` is to be called when a reply has been passed on. */
  readonly replies: { readonly reply: Reply; used?(): void }[];
  /** Its replies may never be used, so its worker does not wait for that. */
  readonly speculative?: boolean;
  /** Why its worker died while reading it. */
  failure?: Wording;
}

interface PoolWorker {
  readonly thread: Worker;
  readonly packer: Packer;
  /** The first is being read. */
  readonly slots: Slot[];
}

function describeCrash(error: unknown): Wording {
  return errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY"
    ? { en: "it needs more memory than a worker has", zh: "所需内存超过了工作线程的上限" }
    : wordedCause(error);
}

export class Pool {
  readonly #setup: WorkerSetup;
  readonly #workers = new Set<PoolWorker>();
  readonly #slots = new Map<Unit, Slot>();
  /** The next to be dispatched is the last. */
  #waiting: Slot[] = [];
  readonly #speculative = new Map<InputFile, Slot>();
  #wake: (() => void) | undefined;
  #mainRunner: Runner | undefined;
  #readAhead = 0;
  #closed: Promise<void> | undefined;

  /** Workers start at once, and load while the batch is still being planned. */
  constructor(size: number, setup: WorkerSetup) {
    this.#setup = setup;
    watchNativeCalls();
    for (let count = 0; count < size; count++) this.#spawn();
  }

  /** Told of each file as it is recognised. If it turns out to have relatives, the work on it is thrown away. */
  speculate(recognised: Recognised): void {
    const workers = [...this.#workers];
    const worker = workers[this.#speculative.size % workers.length];
    if (
      !worker ||
      this.#speculative.size >= SPECULATIVE_READS * workers.length ||
      recognised.kinship.parent !== undefined
    )
      return;
    const slot = { unit: [{ ...recognised, children: [] }], replies: [], speculative: true };
    if (!isSmall(slot.unit)) return;
    this.#speculative.set(recognised.file, slot);
    this.#send(worker, slot);
  }

  /** With a `mainRunner`, the main thread reads too while it would otherwise wait. */
  start(units: readonly Unit[], mainRunner?: Runner): void {
    this.#mainRunner = mainRunner;
    for (const unit of units) {
      const [only] = unit;
      const speculative =
        only && unit.length === 1 && only.children.length === 0 && !only.origin && !only.otherLogs && !only.score
          ? this.#speculative.get(only.file)
          : undefined;
      this.#slots.set(unit, speculative ?? { unit, replies: [] });
    }
    this.#speculative.clear();
    this.#waiting = [...this.#slots.values()].filter(({ speculative }) => !speculative).reverse();
    for (let depth = 1; depth <= UNITS_PER_WORKER; depth++)
      for (const worker of this.#workers) this.#dispatch(worker, depth);
  }

  /** Ask for the units in their order. Returns why the worker died, if it did. */
  async *outcomesOf(unit: Unit): AsyncGenerator<Outcome, Wording | undefined> {
    const slot = this.#slots.get(unit) as Slot;
    this.#slots.delete(unit);
    for (;;) {
      const next = slot.replies.shift();
      if (next) {
        next.used?.();
        yield* next.reply.outcomes;
        if (next.reply.done) return undefined;
      } else if (slot.failure !== undefined) return slot.failure;
      else if (this.#readInMain()) await setImmediate();
      else {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      }
    }
  }

  close(): Promise<void> {
    const workers = [...this.#workers];
    this.#workers.clear();
    this.#closed ??= outsideNativeCalls(() => Promise.all(workers.map(({ thread }) => thread.terminate())));
    return this.#closed;
  }

  /** Whether it found a unit to read. */
  #readInMain(): boolean {
    const slot = this.#waiting.at(-1);
    if (!this.#mainRunner || !slot || this.#readAhead >= UNITS_READ_AHEAD || !isSmall(slot.unit)) return false;
    this.#waiting.pop();
    this.#readAhead++;
    const outcomes = [...this.#mainRunner.run({ unit: slot.unit })];
    slot.replies.push({ reply: { outcomes, done: true }, used: () => this.#readAhead-- });
    return true;
  }

  #spawn(): PoolWorker {
    const thread = new Worker(new URL("./worker.js", import.meta.url), {
      workerData: this.#setup,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const worker: PoolWorker = { thread, packer: new Packer(), slots: [] };
    let cause: Wording = { en: "its worker exited", zh: "其工作线程已退出" };
    thread.on("message", (reply: Reply) => {
      const [slot] = worker.slots;
      const used = (): void => thread.postMessage({ used: true } satisfies Request);
      slot?.replies.push(slot.speculative ? { reply } : { reply, used });
      if (slot?.speculative) used();
      if (reply.done) worker.slots.shift();
      this.#dispatch(worker);
      this.#wake?.();
    });
    thread.on("error", (error) => {
      cause = describeCrash(error);
    });
    thread.on("exit", () => this.#replace(worker, cause));
    this.#workers.add(worker);
    return worker;
  }

  #dispatch(worker: PoolWorker, upTo = UNITS_PER_WORKER): void {
    while (worker.slots.length < upTo) {
      const slot = this.#waiting.pop();
      if (!slot) return;
      this.#send(worker, slot);
    }
  }

  #send(worker: PoolWorker, slot: Slot): void {
    worker.slots.push(slot);
    worker.thread.postMessage({ unit: worker.packer.pack(slot.unit) } satisfies Request);
  }

  /** A crash costs the unit that was being read. The others go to a new worker, which keeps them in order. */
  #replace(dead: PoolWorker, cause: Wording): void {
    if (!this.#workers.delete(dead)) return;
    const [current, ...untouched] = dead.slots;
    if (current) current.failure = cause;
    const worker = this.#spawn();
    for (const slot of untouched) this.#send(worker, slot);
    this.#dispatch(worker);
    this.#wake?.();
  }
}
