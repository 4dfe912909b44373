// An inspection holds no message, but ids, keys and the names of types and models are the input's text too.
import { groupBy, sum } from "../base/collections.js";
import { LISTED_PLACES } from "../builder/ledger.js";
import type { Inspection } from "../inspect/reading.js";
import { LISTED_REASONS, unknownReason } from "../inspect/verdict.js";
import type { UnknownType } from "../model/document.js";
import type { Scored } from "../model/scored.js";
import type { Loc } from "../model/values.js";
import { isFormatStep } from "./format-words.js";
import { maskData, maskLoc, maskSecrets } from "./masking.js";

/** Changes the texts and the places of all that an inspection lists. */
function mapped(inspection: Inspection, text: <Data>(data: Data) => Data, place: (loc: Loc) => Loc): Inspection {
  const { reasons, ledger, counts, conformance } = inspection;
  const placed = <Item extends { readonly loc?: Loc }>({ loc, ...item }: Item): Item =>
    ({ ...text(item), ...(loc && { loc: place(loc) }) }) as Item;
  const listed = <Item extends { readonly locs: Loc[] }>({ locs, ...item }: Item): Item =>
    ({ ...text(item), locs: locs.map(place) }) as Item;
  return {
    ...inspection,
    reasons: reasons.map(placed),
    counts: counts && { ...counts, discrepancies: counts.discrepancies?.map(placed) },
    conformance: conformance && { ...conformance, violations: conformance.violations.map(placed) },
    ledger: ledger && {
      ...ledger,
      noiseTypes: text(ledger.noiseTypes),
      unknownTypes: ledger.unknownTypes.map(listed),
      damagedTypes: ledger.damagedTypes.map(listed),
    },
  };
}

const NOT_SHOWN = "(not shown)";

function withoutNames(types: readonly UnknownType[]): UnknownType[] {
  return Array.from(
    groupBy(types, ({ level }) => level),
    ([level, alike]) => ({
      level,
      type: NOT_SHOWN,
      count: sum(alike.map(({ count }) => count)),
      locs: alike.flatMap(({ locs }) => locs).slice(0, LISTED_PLACES),
    }),
  );
}

/** It ends before the first key that may be data. */
function withoutKeys(loc: Loc): Loc {
  const steps = loc.pointer?.split("/") ?? [];
  const first = steps.findIndex((step) => !isFormatStep(step));
  return first < 0 ? loc : { ...loc, pointer: steps.slice(0, first).join("/") };
}

/**
 * A reader that was forced on another kind of file may take any value for a type or an id.
 * Where it was not forced, the types are an agent's own, and only a role may be a person's name.
 */
function withoutValues(inspection: Inspection): Inspection {
  const { forced, ledger, reasons, counts } = inspection;
  if (!ledger) return inspection;
  const isHidden = ({ level }: UnknownType): boolean => forced || level === "role";
  const hidden = withoutNames(ledger.unknownTypes.filter(isHidden));
  const unknownTypes = [...hidden, ...ledger.unknownTypes.filter((type) => !isHidden(type))];
  const others = reasons.filter(({ code }) => code !== "unknown-records");
  const shown = {
    ...inspection,
    reasons: [...others, ...unknownTypes.slice(0, LISTED_REASONS).map((type) => unknownReason(type))],
    ledger: { ...ledger, unknownTypes },
  };
  if (!forced) return shown;
  return {
    ...mapped(
      {
        ...shown,
        counts: counts && { ...counts, discrepancies: undefined },
        ledger: { ...shown.ledger, noiseTypes: ledger.noise > 0 ? { [NOT_SHOWN]: ledger.noise } : {} },
      },
      (data) => data,
      withoutKeys,
    ),
    session: null,
    benchmark: undefined,
    task: undefined,
    producerVersion: undefined,
  };
}

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Most ids are UUIDs, and `inspect` then compiles none of the detector's patterns. */
export const maskId = (id: string): string => (UUID.test(id) ? id : maskSecrets(id));

const NOT_PROSE = /[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]|\w{20}|[=@]/;

/** Nearly every session's inspection holds only its id and our own words. */
function isPlain({ verdict, session, reasons, counts, ledger }: Inspection): boolean {
  if (verdict === "rejected" || verdict === "misrouted" || counts?.discrepancies || ledger?.unknownTypes.length)
    return false;
  if (session !== null && maskId(session) !== session) return false;
  return !reasons.some(({ message, loc }) => NOT_PROSE.test(`${message} ${loc?.pointer}`));
}

/** A task's id, its benchmark and the key that states its outcome are the input's text. */
export function maskScore<Item extends Scored>(item: Item): Item {
  const { benchmark, task, outcome } = item;
  if (task === undefined && benchmark === undefined && !outcome) return item;
  const mask = (text: string | undefined): string | undefined => text && maskId(text);
  return {
    ...item,
    benchmark: mask(benchmark),
    task: mask(task),
    outcome: outcome && { ...outcome, loc: maskLoc(outcome.loc) },
  };
}

export function maskInspection(unmasked: Inspection): Inspection {
  const inspection = maskScore(unmasked);
  if (isPlain(inspection)) return inspection;
  const { verdict } = inspection;
  const shown = verdict === "rejected" || verdict === "misrouted" ? withoutValues(inspection) : inspection;
  const { session, producerVersion } = shown;
  return { ...mapped(shown, maskData, (loc) => maskLoc(loc)), ...maskData({ session, producerVersion }) };
}
