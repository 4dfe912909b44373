/** A large run takes a thread for each core by itself. Allowing a second keeps a small run from waiting for it. */
const RUNS_AT_ONCE = 2;

/** Lets a bounded number of tasks run at once, in the order in which they came. */
export class Limiter {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(concurrency = RUNS_AT_ONCE) {
    this.#free = concurrency;
  }

  /** It gives nothing if it was cancelled while it waited. */
  async run<Result>(signal: AbortSignal, task: () => Promise<Result>): Promise<Result | undefined> {
    if (signal.aborted) return undefined;
    if (this.#free > 0) this.#free--;
    else if (!(await this.#wait(signal))) return undefined;
    try {
      return await task();
    } finally {
      const [next] = this.#waiting;
      if (next && this.#waiting.delete(next)) next();
      else this.#free++;
    }
  }

  #wait(signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const begin = (): void => resolve(true);
      this.#waiting.add(begin);
      signal.addEventListener("abort", () => this.#waiting.delete(begin) && resolve(false));
    });
  }
}
