// The library. Whatever is exported here stays for good.
import { type InputOptions, type Match, matchAll, type Paths, readAll } from "./batch/read-all.js";
import type { Inspection, Reading } from "./inspect/reading.js";

export { UsageError } from "./base/errors.js";
export type { InputOptions, Match } from "./batch/read-all.js";
export type { Inspection, Reading } from "./inspect/reading.js";
export type { Model } from "./model/document.js";
export type { Message, Part, Trajectory } from "./model/metamodel.js";
export type { Grade, Loc, Usage, Verdict } from "./model/values.js";
export { listSources as sources, type SourceInfo } from "./sources/listing.js";

/** Says which agent wrote each input, without reading it whole. */
export function match(paths: Paths, options?: InputOptions): AsyncIterable<Match> {
  return matchAll(paths, options);
}

/** Reads each session, and says how far it can be trusted. The results hold no message text. */
export async function* inspect(paths: Paths, options?: InputOptions): AsyncIterable<Inspection> {
  for await (const { inspection } of readAll(paths, options)) yield inspection;
}

/** Reads each session into the model, one at a time. A misrouted or rejected input has an inspection and no model. */
export function read(paths: Paths, options?: InputOptions): AsyncIterable<Reading> {
  return readAll(paths, { ...options, fingerprint: true });
}
