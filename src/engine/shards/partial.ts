// The file that a shard of `qc` or `stats` leaves for `merge`: JSON Lines with a header, entries and a seal.
import { createHash } from "node:crypto";
import type { QcSetup } from "../../analysis/qc/config.js";
import type { JudgedSession } from "../../analysis/qc/gather.js";
import type { Totals } from "../../analysis/stats/totals.js";
import type { Skip } from "../../inspect/plan.js";
import { choice, count, type Instance, json, one, struct, text } from "../../model/fields.js";
import type { Pricing } from "../../prices/cost.js";

export const PARTIAL_FORMAT = "trajkit-partial";
export const PARTIAL_VERSION = 1;

interface StatsSettings {
  readonly source?: string | readonly string[];
  readonly pricing: Pricing;
  /** A digest of the user's own list, which can change while its version stays. */
  readonly prices?: string;
}

/** By command: the settings that its shards must share, and what they hand on. */
export interface Kinds {
  readonly qc: { readonly settings: QcSetup; readonly output: JudgedSession };
  readonly stats: { readonly settings: StatsSettings; readonly output: Totals };
}
export type Kind = keyof Kinds;

export const HEADER = struct("Header", "The first line of a partial file.", {
  format: choice([PARTIAL_FORMAT], "Tells it from a log."),
  schemaVersion: count("The version of this format."),
  kind: choice<Kind>(["qc", "stats"], "The command that wrote it."),
  shard: one(struct("Shard", "As given to `--shard`.", { index: count("From 1."), count: count("Of the batch.") })),
  batch: text("The digest of the plan."),
  ruleVersion: text("Of the trajkit that wrote it."),
  settings: json("By kind."),
});
export type Header = Instance<typeof HEADER>;

/** `task` is a place in the whole plan, and never falls within a file. The plan's own skips have 0. */
export type Entry<Output = unknown> = { readonly task: number } & (
  | { readonly output: Output }
  | { readonly skip: Skip }
);

/** The last line is a digest of the others. It does not cover line ends, which a copy may change. */
export class Seal {
  readonly #hash = createHash("sha256");

  add(line: string): void {
    this.#hash.update(line);
  }

  static isOne(line: string): boolean {
    return /^\{"sha256":"[0-9a-f]{64}"\}$/.test(line);
  }

  close(): string {
    return JSON.stringify({ sha256: this.#hash.digest("hex") });
  }
}
