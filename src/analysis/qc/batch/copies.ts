// Finds the runs of a batch that another run holds, and chooses the one that stands for them.
import { stringifyJson } from "../../../base/long-integers.js";
import { originalFirst } from "../../../inspect/copies/compare.js";
import type { Original } from "../../../inspect/copies/delivered.js";
import type { Place } from "../result.js";
import type { Member } from "./member.js";
import type { Work } from "./work.js";

export interface Copy {
  readonly original: Place;
  /** The original goes on where it ends. */
  readonly isPartial: boolean;
  /** The agent itself wrote both files. */
  readonly isAgentsOwn: boolean;
}

type Key = number | string;

/** What a run that holds this one has among its keys. */
export const keyOf = ({ identity, steps }: Work): Key | undefined => identity ?? steps?.at(-1);

/** A fork does not hold what it took over, or its origin would be a copy of it. */
export function keysOf(work: Work): Key[] {
  const { steps = [], inherited = 0 } = work;
  const key = keyOf(work);
  return key === undefined ? [] : [...steps.slice(inherited, -1), key];
}

const lengthOf = ({ steps = [] }: Work): number => steps.length;
const hasOwnWork = (work: Work): boolean => lengthOf(work) > (work.inherited ?? 0);

/** Of equal runs, one that can be accepted comes first. */
function fullestFirst(a: Member, b: Member): number {
  const named = ({ place }: Member): Original => ({ input: place.input, session: place.session ?? undefined });
  return (
    lengthOf(b) - lengthOf(a) ||
    Number(hasOwnWork(b)) - Number(hasOwnWork(a)) ||
    Number(b.passed) - Number(a.passed) ||
    originalFirst(named(a), named(b)) ||
    a.index - b.index
  );
}

function copyOf(run: Member, original: Member): Copy {
  const [session, other] = [run.place.session, original.place.session];
  const isAgentsOwn =
    run.agentsName !== undefined &&
    original.agentsName !== undefined &&
    run.agentsName !== original.agentsName &&
    (session === other || session === null || other === null);
  return { original: original.place, isPartial: lengthOf(run) < lengthOf(original), isAgentsOwn };
}

/** The copies that the engine knew by their bytes or their ids, each with its original. */
function knownCopies(runs: readonly Member[]): Map<Member, Member> {
  const inputs = new Set(runs.flatMap(({ copyOf }) => copyOf?.input ?? []));
  const named = new Map<string, Member>();
  const namesIn = (input: string, session: string | null, work: Work): string[] =>
    [[input, session, keyOf(work)], [input, session], [input]].map((name) => stringifyJson(name));
  for (const run of runs.filter(({ place }) => inputs.has(place.input)).reverse())
    for (const name of namesIn(run.place.input, run.place.session, run)) named.set(name, run);
  const originals = new Map<Member, Member>();
  for (const run of runs) {
    const names = run.copyOf ? namesIn(run.copyOf.input, run.copyOf.session ?? run.place.session, run) : [];
    const original = names.map((name) => named.get(name)).find((each) => each && each !== run);
    if (original) originals.set(run, original);
  }
  return originals;
}

export function copiesAmong(runs: readonly Member[]): Map<Member, Copy> {
  const originals = knownCopies(runs);
  const wanted = new Set(runs.map(keyOf));
  const holders = new Map<Key | undefined, Member>();
  for (const run of runs.filter((each) => !originals.has(each)).sort(fullestFirst)) {
    const holder = holders.get(keyOf(run));
    if (holder) originals.set(run, holder);
    else for (const key of keysOf(run)) if (wanted.has(key) && !holders.has(key)) holders.set(key, run);
  }
  const copies = new Map<Member, Copy>();
  for (const [run, nearest] of originals) {
    const chain = new Set([nearest]);
    for (const link of chain) chain.add(originals.get(link) ?? link);
    const { isAgentsOwn } = copyOf(run, nearest);
    copies.set(run, { ...copyOf(run, [...chain].at(-1) ?? nearest), isAgentsOwn });
  }
  return copies;
}
