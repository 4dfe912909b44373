// Which sessions the lists and tables show, and in what order. The address holds that choice, and all of them share it.
import { lookUp } from "../../src/base/json.js";
import { LIST_PREFIX } from "../shell/route.js";
import { currentAddress, type Query, setParameters } from "../ui/address.js";
import { type Entry, NO_SOURCE } from "./entries.js";

const STATUSES: Readonly<Record<string, (entry: Entry) => boolean>> = {
  fail: ({ passed }) => !passed,
  warn: ({ warnings }) => warnings.length > 0,
  pass: ({ passed }) => passed,
  unchecked: ({ passed, unchecked }) => passed && unchecked.length > 0,
};

export function outcomeOf({ inspection: { outcome } }: Entry): "resolved" | "unresolved" | "unknown" {
  if (!outcome) return "unknown";
  return outcome.resolved ? "resolved" : "unresolved";
}

const FILTERS = {
  search: ({ searchText }, text) =>
    text
      .toLowerCase()
      .split(/\s+/)
      .every((word) => searchText.includes(word)),
  status: (entry, status) => lookUp(STATUSES, status)?.(entry) ?? true,
  check: ({ failures, warnings }, id) => failures.includes(id) || warnings.includes(id),
  /** Counted from 1. */
  cluster: ({ cluster }, number) => cluster === Number(number) - 1,
  source: ({ inspection }, id) => (inspection.source ?? NO_SOURCE) === id,
  model: ({ models }, name) => models.includes(name),
  outcome: (entry, outcome) => outcomeOf(entry) === outcome,
} as const satisfies Record<string, (entry: Entry, value: string) => boolean>;

const SORT_KEYS = {
  title: ({ name }) => name,
  input: ({ path }) => path,
  date: ({ time }) => time,
  agent: ({ agent }) => agent,
  model: ({ models }) => models[0],
  outcome: ({ inspection: { outcome } }) => outcome && Number(outcome.resolved),
  cost: ({ cost }) => cost?.amount,
  result: ({ passed }) => Number(passed),
  findings: ({ lintFindings }) => lintFindings ?? undefined,
  failures: ({ failures }) => failures.length,
  warnings: ({ warnings }) => warnings.length,
} as const satisfies Record<string, (entry: Entry) => number | string | undefined>;

export type Filter = keyof typeof FILTERS;
export type SortKey = keyof typeof SORT_KEYS;

/** `sort` is a SortKey, after `-` for the largest first. */
export type Selection = Readonly<Partial<Record<Filter | "sort", string>>>;

const FILTER_NAMES = Object.keys(FILTERS) as Filter[];

/** With it, a change replaces the filters instead of adding to them. */
export const NO_FILTERS: Selection = Object.fromEntries(FILTER_NAMES.map((name) => [name, undefined]));

export function currentSelection(): Selection {
  const { parameters } = currentAddress();
  return Object.fromEntries([...FILTER_NAMES, "sort"].map((name) => [name, parameters[LIST_PREFIX + name]]));
}

export function queryOf(selection: Selection): Query {
  return Object.fromEntries(Object.entries(selection).map(([name, value]) => [LIST_PREFIX + name, value]));
}

/** A table then starts at its first page. */
export function select(change: Selection): void {
  setParameters({ ...queryOf(change), page: "1" });
}

export const isKnownOfAny = (entries: readonly Entry[], key: SortKey): boolean =>
  entries.some((entry) => SORT_KEYS[key](entry) !== undefined);

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** What is unknown comes last, in either direction. */
export function sorted(entries: readonly Entry[], sort = ""): readonly Entry[] {
  const keyOf = lookUp<(entry: Entry) => number | string | undefined>(SORT_KEYS, sort.replace(/^-/, ""));
  if (!keyOf) return entries;
  const direction = sort.startsWith("-") ? -1 : 1;
  return entries.toSorted((first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return direction * (typeof a === "number" ? a - Number(b) : COLLATOR.compare(a, String(b)));
  });
}

/** The words of "Claude Code" are also in an OpenCode session with a Claude model, so an agent's full name means that agent. */
function ofAgentNamed(entries: readonly Entry[], search = ""): readonly Entry[] {
  const name = search.trim().toLowerCase();
  const own = name.includes(" ") ? entries.filter(({ agent }) => agent.toLowerCase() === name) : [];
  return own.length > 0 ? own : entries;
}

export function filtered(entries: readonly Entry[], selection: Selection): readonly Entry[] {
  return FILTER_NAMES.reduce(
    (left, name) => {
      const value = selection[name];
      return value ? left.filter((entry) => FILTERS[name](entry, value)) : left;
    },
    ofAgentNamed(entries, selection.search),
  );
}
