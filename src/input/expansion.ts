import { UnreadableFileError } from "../base/errors.js";
import type { Language } from "../base/languages.js";
import { describeBytes, LIMITS } from "../base/limits.js";

/** How containers are opened. */
export interface ContainerOptions {
  /** The most that one archive or compressed file may expand to. */
  readonly maxExpandedBytes?: number;
  /** The encoding of entry names that do not declare UTF-8, such as `gbk`. By default the locale decides. */
  readonly zipEncoding?: string;
  /** The language that the user chose, where that is not the locale's. @internal */
  readonly language?: Language;
  /** Patterns for the files and folders to leave out. */
  readonly exclude?: readonly string[];
  /** Real paths of folders. A file on disk whose real path is under none of them counts as absent. @internal */
  readonly within?: readonly string[];
  /** The input is a copy, so the folders above a relative PATH are not those of the original. @internal */
  readonly copied?: boolean;
}

class ExpansionError extends UnreadableFileError {
  constructor(limit: number) {
    super({
      en: `it expands past the limit of ${describeBytes(limit)}. Raise that with --max-expanded, or split it`,
      zh: `解压后超过 ${describeBytes(limit)} 的上限。请用 --max-expanded 调高上限，或拆分文件`,
    });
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
