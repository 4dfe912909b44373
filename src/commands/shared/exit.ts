import { wordedCause } from "../../base/errors.js";
import type { Wording } from "../../base/languages.js";
import type { Verdict } from "../../model/values.js";

export const EXIT = { ok: 0, partial: 1, refused: 2, usage: 3, interrupted: 130, pipeClosed: 141 } as const;

export const VERDICT_EXITS =
  "0 all ok; 1 some partial; 2 some misrouted or rejected, or nothing found; 3 bad usage or path";

/** Counts the verdicts of a batch. */
export class Tally {
  readonly counts: Record<Verdict, number> = { ok: 0, partial: 0, misrouted: 0, rejected: 0 };
  total = 0;

  add(verdict: Verdict): void {
    this.counts[verdict]++;
    this.total++;
  }

  /** Finding nothing is never a pass. */
  get exitCode(): number {
    if (this.total === 0 || this.counts.misrouted + this.counts.rejected > 0) return EXIT.refused;
    return this.counts.partial > 0 ? EXIT.partial : EXIT.ok;
  }
}

/** Why the command stops when standard output fails. */
export function unwritable(error: unknown): Wording {
  const { en, zh } = wordedCause(error);
  return { en: `Cannot write the output: ${en}.`, zh: `无法写出结果：${zh}。` };
}
