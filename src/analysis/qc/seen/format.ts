// The file of `--seen`, as JSON with a line for each run. It holds digests and counts, and no text or name.

import type * as z from "zod";
import { UsageError } from "../../../base/errors.js";
import { asObject, parseJson } from "../../../base/json.js";
import { stringifyJson } from "../../../base/long-integers.js";
import { among, count, flag, listOf, objectOf, such, validated, versionOne } from "../../../base/shapes.js";
import { KEY_BYTES, KEYS } from "./sketch.js";

export const SEEN_FORMAT = "trajkit-seen";

const WRITTEN = { en: "digests as trajkit wrote them", zh: "trajkit 写出的摘要" };
const digests = (pattern: RegExp): z.ZodType<string> =>
  such(WRITTEN, (value) => typeof value === "string" && pattern.test(value));
const digest = digests(/^[\w+/]{20}$/);
const words = digests(/^[\w+/ ]*$/);

const RUN = objectOf({
  /** Of its file's name and its id. Absent once the run is no longer in its delivery. */
  name: digest.optional(),
  /** It was accepted once, and returned by the latest judgement of its delivery, so it may be mended yet. */
  returned: flag.optional(),
  /** The steps of its own work, and last the key of the whole run. */
  steps: words,
  instruction: objectOf({
    digest,
    pairs: count,
    keys: digests(new RegExp(`^[\\w+/]{${(KEYS * KEY_BYTES * 4) / 3}}$`)),
  }).optional(),
});

const DELIVERY = objectOf({
  /** Of its own name, of the place where it lay, and of the names of all its files. */
  name: digest,
  place: digest,
  files: digest,
  /** Accepted or returned. */
  sessions: count,
  /** Some file could not be read, and may hold any number of sessions once it is mended. */
  hadUnread: flag,
  /** The sentences that its harnesses put around the tasks. */
  fixed: words,
  runs: listOf(RUN),
});

const FILE = objectOf({ format: among([SEEN_FORMAT]), schemaVersion: versionOne, deliveries: listOf(DELIVERY) });

export type SeenRun = z.infer<typeof RUN>;
export type Delivery = z.infer<typeof DELIVERY>;

export function parseSeen(text: string): Delivery[] {
  if (text.trim() === "") return [];
  const value = text.includes(SEEN_FORMAT) ? parseJson(text) : undefined;
  if (asObject(value).format !== SEEN_FORMAT)
    throw new UsageError({
      en: "it is not a file that --seen wrote, and is left as it is. Give --seen a name of its own",
      zh: "它不是 --seen 写出的文件，未作改动。请给 --seen 另起一个文件名",
    });
  return validated(FILE, value, { name: { en: "the file", zh: "该文件" } }).deliveries;
}

export function* seenChunks(deliveries: readonly Delivery[]): Generator<string, void> {
  yield `{"format":"${SEEN_FORMAT}","schemaVersion":1,"deliveries":[`;
  for (const [index, { runs, ...delivery }] of deliveries.entries()) {
    yield `${index > 0 ? "," : ""}\n${stringifyJson(delivery).slice(0, -1)},"runs":[`;
    for (const [place, run] of runs.entries()) yield `${place > 0 ? "," : ""}\n${stringifyJson(run)}`;
    yield "\n]}";
  }
  yield "\n]}\n";
}
