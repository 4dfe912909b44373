// Runs one shard of an aggregation, and streams its facts into a partial file.
import type { Accumulator } from "../../analysis/aggregation.js";
import { stringifyJson } from "../../base/long-integers.js";
import { RULE_VERSION } from "../../base/version.js";
import type { Skip } from "../../input/skips.js";
import type { Identity } from "../../inspect/copies/identity.js";
import type { Claim, RowList } from "../../inspect/outcomes/claims.js";
import { Drafts } from "../../output/drafts.js";
import { OutputFiles } from "../../output/guard.js";
import type { Progress } from "../options.js";
import type { BatchOptions, JobOptions } from "../run-job.js";
import { Checksum, type Header, PARTIAL_FORMAT, PARTIAL_VERSION, type PartialLine } from "./partial.js";
import { forShard, type Shard, type Share } from "./shard.js";

export interface PartialOptions extends BatchOptions, Pick<Header, "name" | "roots"> {
  readonly shard: Shard;
  readonly path: string;
  readonly onShare: (share: Share) => void;
}

/** Merging is also what masks an aggregation's facts. */
function mergedAlone<Facts>(accumulator: Accumulator<Facts, unknown>, facts: Facts): Facts | undefined {
  accumulator.add(facts);
  return accumulator.merged?.();
}

export async function writePartial<Facts>(
  kind: string,
  settings: unknown,
  { shard, path, onShare, name, roots, ...options }: PartialOptions,
  start: () => Accumulator<Facts, unknown>,
  run: (options: JobOptions) => AsyncIterable<Facts>,
): Promise<void> {
  const drafts = new Drafts(options.outputs ?? new OutputFiles());
  const draft = drafts.create(path, "partial");
  const checksum = new Checksum();
  const put = (value: Header | PartialLine): void => {
    // `toJson` would replace lone surrogates, and `merge` must get the text that a single run has.
    const line = stringifyJson(value);
    checksum.add(line);
    draft.write(`${line}\n`);
  };

  let places: Share["places"] = [];
  let task = 0;
  let outcomes: RowList | undefined;
  const skipInto = (skip: Skip): void => put({ task, skip });
  const follow = (progress: Progress): void => {
    if (progress.phase === "reading") task = places[progress.done] ?? task;
    options.onProgress?.(progress);
  };
  const begin = (share: Share): void => {
    const versions = { schemaVersion: PARTIAL_VERSION, ruleVersion: RULE_VERSION };
    put({ format: PARTIAL_FORMAT, ...versions, kind, shard, batch: share.batch, settings, name, roots, outcomes });
    share.skips.forEach(skipInto);
    places = share.places;
    task = places[0] ?? task;
    onShare(share);
  };

  try {
    let identity: Identity | undefined;
    let claim: Claim | undefined;
    const onIdentity: JobOptions["onIdentity"] = (...next) => {
      [identity, claim] = next;
    };
    const onOutcomes = (rows: RowList): void => {
      outcomes = rows;
    };
    const share = forShard(shard, { ...options, onSkip: skipInto, onProgress: follow }, begin);
    const accumulator = start();
    for await (const output of run({ ...share, onIdentity, onOutcomes })) {
      if (!accumulator.merged) put({ task, output, identity, claim });
      // A run that may share a copy or a row of outcomes with another shard cannot be added to the others yet.
      else if (identity ?? claim) put({ task, output: mergedAlone(start(), output), identity, claim });
      else accumulator.add(output);
    }
    if (accumulator.merged) put({ task, output: accumulator.merged() });
    draft.write(`${checksum.close()}\n`);
    drafts.commit();
  } finally {
    drafts.discard();
  }
}
