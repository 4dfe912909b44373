// The folder in which each command of a script runs.
import { posix } from "node:path";
import type { Invocation } from "../shell/invocation.js";
import { type Command, SUBSTITUTED } from "../shell/parse.js";
import type { Operation } from "./operation.js";

const ABSOLUTE = /^([\\/~$\0]|[a-z]:|%\w+%)/i;
const MOVES = /^(cd|pushd|popd|(set|push|pop)-location)$/;
export const LONGEST_PATH = 4096;

/** A path from the folder that it was written in, with `/`. It stays relative where the folder is. */
export function pathFrom(folder: string | undefined, path: string): string {
  const joined = folder === undefined || ABSOLUTE.test(path) ? path : `${folder}/${path}`;
  return posix.normalize(joined.slice(0, LONGEST_PATH).replaceAll("\\", "/"));
}

/** A move that may last into later calls. */
export const changesFolder = ({ program }: Operation): boolean => /^(cd|set-location)$/.test(program?.name ?? "");

export class WorkingFolder {
  #previous: string | undefined;
  readonly #pushed: (string | undefined)[] = [];
  /** Where each shell around the present one stands. */
  readonly #outer: (string | undefined)[] = [];
  readonly #start: string | undefined;
  #path: string | undefined;

  constructor(start: string | undefined) {
    this.#start = start;
    this.#path = start;
  }

  /** Git may be given a folder of its own. */
  of(program: Invocation | undefined): string | undefined {
    const own = program?.name === "git" && program.args[0] === "-C" ? program.args[1] : undefined;
    return own === undefined ? this.#path : pathFrom(this.#path, own);
  }

  get depth(): number {
    return this.#outer.length;
  }

  /** A subshell's moves end with it. */
  enter(depth: number): void {
    while (this.#outer.length < depth) this.#outer.push(this.#path);
    while (this.#outer.length > depth) this.#path = this.#outer.pop();
  }

  /** Follows the program if it is one that moves. `inner` is the command whose output is in `target`. */
  follow(program: string, target: string, inner?: Command): void {
    if (!MOVES.test(program)) return;
    const here = this.#path;
    if (program.startsWith("push")) this.#pushed.push(here);
    this.#path = program.startsWith("pop") ? this.#pushed.pop() : this.#destination(target, inner);
    this.#previous = here;
  }

  #destination(target: string, inner: Command | undefined): string | undefined {
    if (target === "-") return this.#previous;
    if (target === "") return inner ? SUBSTITUTED : "~";
    const isFromTop = inner?.words.includes("--show-toplevel");
    return isFromTop ? pathFrom(this.#start, target.replace(SUBSTITUTED, ".")) : pathFrom(this.#path, target);
  }
}
