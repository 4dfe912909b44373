import { InputError } from "../base/errors.js";
import { describeBytes, LIMITS } from "../base/limits.js";

/** How containers are opened. */
export interface ContainerOptions {
  /** The most that one zip, gzip or zstd file may expand to. */
  readonly maxExpandedBytes?: number;
  /** The encoding of entry names in zips that do not declare UTF-8, such as `gbk`. */
  readonly zipEncoding?: string;
  /** Real paths of folders. A file on disk whose real path is under none of them counts as absent. @internal */
  readonly within?: readonly string[];
  /** The input is a copy, so the folders above a relative PATH are not those of the original. @internal */
  readonly copied?: boolean;
}

export class ExpansionError extends InputError {
  constructor(limit: number) {
    super(`it expands past the limit of ${describeBytes(limit)}. Raise that with --max-expanded, or split it`);
  }
}

/** Counts what a container expands to. */
export class ExpansionBudget {
  readonly #limit: number;
  #spent = 0;

  constructor({ maxExpandedBytes = LIMITS.expandedBytes }: ContainerOptions) {
    this.#limit = maxExpandedBytes;
  }

  spend(bytes: number): void {
    this.#spent += bytes;
    if (this.#spent > this.#limit) throw new ExpansionError(this.#limit);
  }
}
