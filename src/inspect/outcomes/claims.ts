// Holds each row of an outcomes file to one trial, and tells of those that no run took.
import { createHash } from "node:crypto";
import { UsageError, type Warn } from "../../base/errors.js";
import { counted, shortened } from "../../base/words.js";
import type { Skip } from "../../input/skips.js";
import type { Scored } from "../../model/scored.js";
import { describeLoc } from "../../model/values.js";
import { nameOf, type OutcomeTable } from "./table.js";

const EXAMPLES = 3;

/** A run has taken the outcome that is stated at `row`. */
export interface Claim extends Pick<Scored, "trial"> {
  readonly row: string;
  readonly input: string;
}

/** What `merge` needs to know of the file. */
export interface RowList {
  readonly file: string;
  readonly digest: string;
  /** What each row with an outcome names, by its place. */
  readonly names: Readonly<Record<string, string>>;
}

export function rowListOf({ file, rows, rest }: OutcomeTable, mask: (name: string) => string): RowList {
  const names = rows.flatMap((row) => (row.outcome ? [[describeLoc(row.outcome.loc), mask(nameOf(row))]] : []));
  const digest = createHash("sha256")
    .update(JSON.stringify([rows, rest]))
    .digest("hex");
  return { file, digest, names: Object.fromEntries(names) };
}

export function claimOf(
  { input, outcome, trial }: Scored & { input: string },
  file: string | undefined,
): Claim | undefined {
  return outcome && outcome.loc.file === file ? { row: describeLoc(outcome.loc), input, trial } : undefined;
}

export class Claims {
  readonly #first = new Map<string, Claim>();

  constructor(readonly list: RowList) {}

  #add(claim: Claim | undefined): void {
    const name = claim && this.list.names[claim.row];
    if (!claim || name === undefined) return;
    const first = this.#first.get(claim.row);
    if (!first) this.#first.set(claim.row, claim);
    else if (claim.trial === undefined || claim.trial !== first.trial) {
      const inputs = [...new Set([first.input, claim.input])].join(" and ");
      throw new UsageError({
        en: `${claim.row} has one outcome for ${shortened(name, 80)}, and several runs fit it, in ${inputs}. Give each run a row with its session or file.`,
        zh: `${claim.row} 为 ${shortened(name, 80)} 给出了一条结果，但有多条轨迹与之相符，位于 ${inputs}。请为每条轨迹各写一行，并注明 session 或 file。`,
      });
    }
  }

  /** Takes what the engine gives for a run or a skip. */
  note(outcome: { readonly skip: Skip } | { readonly claim?: Claim }): void {
    this.#add("skip" in outcome ? claimOf(outcome.skip, this.list.file) : outcome.claim);
  }

  /** Call it once the whole batch has been read. */
  reportUnused(onWarning: Warn | undefined): void {
    const { file, names } = this.list;
    const rows = Object.entries(names);
    const unused = rows.filter(([row]) => !this.#first.has(row));
    if (unused.length === 0) return;
    const examples = unused.slice(0, EXAMPLES).map(([row, name]) => `${shortened(name, 80)} (${row})`);
    onWarning?.({
      en: `No run takes ${counted(unused.length, "outcome")} of the ${rows.length} in ${file}, such as ${examples.join(", ")}. Such a row does not count.`,
      zh: `${file} 的 ${rows.length} 条结果中，有 ${unused.length} 条没有对应的轨迹，例如 ${examples.join("、")}。这些行不计入统计。`,
    });
  }
}
