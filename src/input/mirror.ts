// A copy of a database's main file that is brought up to date by writing only the blocks that differ.
// It takes no lock, and opens the file with every sharing mode, so it cannot make the agent's own write fail.
import { closeSync, constants, fstatSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";
import { MIB } from "../base/limits.js";

/** Two blocks of this size are read and compared inside the processor's cache. */
const BLOCK = 64 * 1024;
/** Blocks are gone through in runs of this size, between which the caller may be asked whether to go on. */
const RUN = MIB;
const EQUAL_RUNS_PER_QUESTION = 8;

/** SQLite stores nothing here and puts its locks here, and Windows does not let locked bytes be read. */
const LOCK_BYTES = { at: 1024 * MIB, length: 512 } as const;

/** What lies past the end of the file reads as zeros. */
function readAt(descriptor: number, block: Buffer, position: number): void {
  for (let held = 0; held < block.length; ) {
    const size = readSync(descriptor, block, held, block.length - held, position + held);
    if (size === 0) return void block.fill(0, held);
    held += size;
  }
}

function writeAt(descriptor: number, block: Buffer, position: number): void {
  for (let done = 0; done < block.length; )
    done += writeSync(descriptor, block, done, block.length - done, position + done);
}

function withFile<Result>(path: string, flags: number, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, flags, 0o600);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export class Mirror {
  readonly #theirs = Buffer.allocUnsafe(BLOCK);
  readonly #ours = Buffer.allocUnsafe(BLOCK);
  /** A pass starts where the last one stopped, so that a copy that is interrupted often still gets through the file. */
  #run = 0;

  constructor(
    readonly source: string,
    readonly target: string,
  ) {}

  /** Reads each block once, and gives up as soon as `isCurrent` fails. */
  refresh(isCurrent: () => boolean): boolean {
    return this.#pass(false, isCurrent);
  }

  /**
   * Goes on until a whole round finds no difference. Each block was then the same before and after one moment, at which
   * `isCurrent` held, so the copy is the file as it was at that moment.
   */
  settle(isCurrent: () => boolean): boolean {
    return this.#pass(true, isCurrent);
  }

  #pass(untilEqual: boolean, isCurrent: () => boolean): boolean {
    return withFile(this.source, constants.O_RDONLY, (source) =>
      withFile(this.target, constants.O_RDWR | constants.O_CREAT, (target) => {
        const { size } = fstatSync(source);
        ftruncateSync(target, size);
        const runs = Math.ceil(size / RUN);
        for (let done = 0, tried = 0; done < runs; tried++) {
          // A difference in the second round is a write that `isCurrent` cannot see.
          if (tried === 2 * runs) return false;
          this.#run %= runs;
          const differed = this.#update(source, target, this.#run++ * RUN, size);
          done = differed && untilEqual ? 0 : done + 1;
          if ((differed || done % EQUAL_RUNS_PER_QUESTION === 0) && !isCurrent()) return false;
        }
        return true;
      }),
    );
  }

  /** Whether the run differed. */
  #update(source: number, target: number, start: number, size: number): boolean {
    let differed = false;
    for (let at = start; at < Math.min(start + RUN, size); at += BLOCK) {
      const from = at === LOCK_BYTES.at ? at + LOCK_BYTES.length : at;
      const length = Math.max(0, Math.min(at + BLOCK, size) - from);
      const [theirs, ours] = [this.#theirs.subarray(0, length), this.#ours.subarray(0, length)];
      readAt(source, theirs, from);
      readAt(target, ours, from);
      if (theirs.equals(ours)) continue;
      writeAt(target, theirs, from);
      differed = true;
    }
    return differed;
  }
}
