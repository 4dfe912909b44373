// The file that a shard leaves for `merge`: JSON Lines with a header, the facts of its runs and a checksum.
import { createHash } from "node:crypto";
import { choice, count, type Instance, json, list, maybe, one, struct, text } from "../../model/fields.js";
import type { Outcome } from "../wire.js";

export const PARTIAL_FORMAT = "trajkit-partial";
export const PARTIAL_VERSION = 1;

export const HEADER = struct("Header", "The first line of a partial file.", {
  format: choice([PARTIAL_FORMAT], "Tells it from a log."),
  schemaVersion: count("The version of this format."),
  kind: text("The command that wrote it."),
  shard: one(struct("Shard", "As given to `--shard`.", { index: count("From 1."), count: count("Of the batch.") })),
  batch: text("The digest of the plan."),
  ruleVersion: text("Of the trajkit that wrote it."),
  settings: json("What the shards of a batch must share."),
  name: maybe(text("What reports call the batch.")),
  roots: maybe(list(text("The starts of paths that reports leave out."))),
  outcomes: maybe(json("The rows of `--outcomes`, which they must share too.")),
});
export type Header = Instance<typeof HEADER>;

/** `task` is a place in the whole plan, and never decreases within a file. The plan's own skips have 0. */
export type PartialLine = { readonly task: number } & Outcome;

/** The last line is a digest of the others. It does not cover line ends, which a copy may change. */
export class Checksum {
  readonly #hash = createHash("sha256");

  add(line: string): void {
    this.#hash.update(line);
  }

  static isLine(line: string): boolean {
    return /^\{"sha256":"[0-9a-f]{64}"\}$/.test(line);
  }

  close(): string {
    return JSON.stringify({ sha256: this.#hash.digest("hex") });
  }
}
