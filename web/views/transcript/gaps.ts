// What was not read, and where among the messages it lies.
import { getOrCreate, groupBy } from "../../../src/base/collections.js";
import {
  damagedReason,
  errorsIn,
  lossReason,
  type Reason,
  unknownReason,
  violationReason,
} from "../../../src/inspect/verdict.js";
import type { Model } from "../../../src/model/document.js";
import type { Message, SubagentLink, Trajectory } from "../../../src/model/metamodel.js";
import { describeLoc, type Loc } from "../../../src/model/values.js";

export interface Gap {
  readonly reason: Reason;
  /** Gaps of one kind that lie together are one mark. */
  readonly locs: Loc[];
  /** How many more of its kind there are, whose places are not listed. */
  unlisted: number;
}

/** A gap stands before a message, under the call of a subagent, at the end of a thread, or at the top. */
export type GapAnchor = Message | SubagentLink | Trajectory | undefined;

interface Fault {
  readonly reason: Reason;
  readonly loc: Loc;
  readonly unlisted?: number;
  readonly ofSubagent?: boolean;
}

function eachPlace<Kind extends { readonly count: number; readonly locs: Loc[] }>(
  kinds: readonly Kind[],
  reasonOf: (kind: Kind) => Reason,
): Fault[] {
  return kinds.flatMap((kind) => {
    const { count, locs } = kind;
    const reason = reasonOf({ ...kind, count: 1 });
    return locs.map((loc, at) => ({ reason, loc, unlisted: at === locs.length - 1 ? count - locs.length : 0 }));
  });
}

function faultsOf({ ledger, losses, conformance }: Model): Fault[] {
  return [
    ...eachPlace(ledger.damagedTypes, damagedReason),
    ...eachPlace(ledger.unknownTypes, unknownReason),
    ...losses.map((loss) => ({ reason: lossReason(loss), loc: loss.loc, ofSubagent: loss.class === "SubagentLink" })),
    ...errorsIn(conformance).flatMap((error) => (error.loc ? { reason: violationReason(error), loc: error.loc } : [])),
  ];
}

const NATURAL = new Intl.Collator("en", { numeric: true });

/** The order in the input. A record comes before the values in it. */
export function compareLocs(a: Loc, b: Loc): number {
  if (a.file !== b.file) return NATURAL.compare(a.file, b.file);
  return (a.row ?? a.line ?? 0) - (b.row ?? b.line ?? 0) || NATURAL.compare(a.pointer ?? "", b.pointer ?? "");
}

const folderOf = ({ file }: Loc): string => file.slice(0, file.lastIndexOf("/") + 1);

/** Places can be ordered within a file or a table, and within a folder that holds a file for each event. */
function scopeFinder({ trajectories }: Model): (loc: Loc) => string {
  const spread = new Set<string>();
  for (const { messages } of trajectories) {
    const locs = messages.flatMap(({ loc, inherited }) => (inherited || (loc.line ?? 1) > 1 ? [] : loc));
    for (const [folder, inside] of groupBy(locs, folderOf))
      if (new Set(inside.map(({ file }) => file)).size > 2) spread.add(folder);
  }
  return (loc) => (spread.has(folderOf(loc)) ? folderOf(loc) : `${loc.file}\n${loc.table}`);
}

/** Gives the first message at or after a place, or else the thread whose messages end before it. */
export function anchorFinder(model: Model): (loc: Loc) => Message | Trajectory | undefined {
  const scopeOf = scopeFinder(model);
  const all = model.trajectories.flatMap((thread) => thread.messages.map((message) => ({ thread, message })));
  const scopes = groupBy(all, ({ message }) => scopeOf(message.loc));
  for (const placed of scopes.values()) placed.sort((a, b) => compareLocs(a.message.loc, b.message.loc));
  return (loc) => {
    const placed = scopes.get(scopeOf(loc)) ?? [];
    let [low, high] = [0, placed.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareLocs(placed[middle]?.message.loc ?? loc, loc) < 0) low = middle + 1;
      else high = middle;
    }
    return placed[low]?.message ?? placed.at(-1)?.thread;
  };
}

export function gapsOf(model: Model): Map<GapAnchor, Gap[]> {
  const gaps = new Map<GapAnchor, Gap[]>();
  const faults = faultsOf(model).sort((a, b) => compareLocs(a.loc, b.loc));
  if (faults.length === 0) return gaps;
  const anchorOf = anchorFinder(model);
  const started = model.trajectories.flatMap(({ subagentLinks }) => subagentLinks);
  // Of several that one record starts, those that are absent take its losses first.
  const links = groupBy(
    started.sort((a, b) => Number(!b.child) - Number(!a.child)),
    ({ loc }) => describeLoc(loc),
  );
  for (const { reason, loc, unlisted = 0, ofSubagent } of faults) {
    const link = ofSubagent ? links.get(describeLoc(loc))?.shift() : undefined;
    const here = getOrCreate(gaps, link ?? anchorOf(loc), () => []);
    const last = here.at(-1);
    if (last?.reason.message === reason.message && last.locs[0]?.file === loc.file) {
      last.locs.push(loc);
      last.unlisted += unlisted;
    } else here.push({ reason, locs: [loc], unlisted });
  }
  return gaps;
}
