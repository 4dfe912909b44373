// Decides which of a few runs with a key in common are copies of another.
import { compareText, getOrCreate } from "../../base/collections.js";
import { type Identity, isAgentsOwn } from "./identity.js";

/** A hash that `some` has twice must be in `all` twice. */
function isAmong(some: readonly number[], all: readonly number[]): boolean {
  const wanted = Int32Array.from(some).sort();
  let found = 0;
  for (const hash of Int32Array.from(all).sort()) if (hash === wanted[found]) found++;
  return found === wanted.length;
}

const differ = <Value>(a: Value | undefined, b: Value | undefined): boolean =>
  a !== undefined && b !== undefined && a !== b;

function isHeldBy(run: Identity, fuller: Identity): boolean {
  if (run.statesId && fuller.statesId && run.session !== fuller.session) return false;
  if (run.format !== fuller.format)
    return isAmong(run.replies, fuller.replies) && (fuller.calls.length === 0 || isAmong(run.calls, fuller.calls));
  // Each turn of a resumed session may be a stream of its own, and say what the last one did.
  if (run.parts.length === fuller.parts.length && differ(run.tokens, fuller.tokens)) return false;
  return run.isUnique && !differ(run.startedAt, fuller.startedAt) && isAmong(run.parts, fuller.parts);
}

const nameOf = (input: string): string => input.slice(input.search(/[^/\\]*$/));

type Named = Pick<Identity, "input" | "session">;

const isOwn = ({ input, session }: Named): boolean => isAgentsOwn(nameOf(input), session);

/** The name of a copy, or of its folder, mostly lacks the session's id, or is its original's with something added. */
export function originalFirst(a: Named, b: Named): number {
  return (
    Number(isOwn(b)) - Number(isOwn(a)) ||
    nameOf(a.input).length - nameOf(b.input).length ||
    a.input.length - b.input.length ||
    compareText(a.input, b.input)
  );
}

function fullestFirst(a: Identity, b: Identity): number {
  const place = a.fullness.findIndex((size, index) => size !== b.fullness[index]);
  return place < 0 ? originalFirst(a, b) : (b.fullness[place] ?? 0) - (a.fullness[place] ?? 0);
}

/** The runs of one format that are kept, by their hashes, so that a large group needs no comparison of all pairs. */
class KeptRuns<Run extends Identity> {
  readonly #all: Run[] = [];
  readonly #byHash = new Map<number, Run[]>();

  add(run: Run): void {
    this.#all.push(run);
    for (const hash of new Set([...run.parts, ...run.replies])) getOrCreate(this.#byHash, hash, () => []).push(run);
  }

  /** Those that have the rarest of the hashes. */
  candidates(hashes: readonly number[]): readonly Run[] {
    return hashes.reduce((fewest, hash) => {
      const runs = this.#byHash.get(hash) ?? [];
      return runs.length < fewest.length ? runs : fewest;
    }, this.#all);
  }
}

/** Each copy, with the run that is kept in its place. The order of the group counts only inside one file. */
export function* copiesAmong<Run extends Identity>(group: readonly Run[]): Generator<[Run, Run], void> {
  const byFormat = new Map<string, KeptRuns<Run>>();
  for (const run of group.toSorted(fullestFirst)) {
    let original: Run | undefined;
    for (const [format, kept] of byFormat) {
      if (format === run.format && !run.isUnique) continue;
      original ??= kept.candidates(format === run.format ? run.parts : run.replies).find((each) => isHeldBy(run, each));
    }
    if (!original) getOrCreate(byFormat, run.format, () => new KeptRuns()).add(run);
    else if (!run.isRow || run.input !== original.input) yield [run, original];
  }
}
