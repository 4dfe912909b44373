// What the commands that can run as a shard have in common.
import { dirname, resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../../base/errors.js";
import { counted, grouped } from "../../base/words.js";
import type { Shard, Share } from "../../engine/shards/shard.js";
import type { PartialOptions } from "../../engine/shards/write-partial.js";
import { pathsFor } from "../../input/wildcards.js";
import { pathKey } from "../../input/within.js";
import { note } from "./console.js";
import { type InputFlags, inputOptions } from "./input-flags.js";

/** `merge` holds every shard's file open. */
const MOST_SHARDS = 1000;

export interface ShardFlags extends InputFlags {
  readonly shard?: Shard;
  readonly partial?: string;
}

function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
  if (index < 1 || index > count || count > MOST_SHARDS)
    throw new InvalidArgumentError(`Give I/N, such as 2/8, with I from 1 to N and N up to ${grouped(MOST_SHARDS)}.`);
  return { index, count };
}

export function takesShard(command: Command): Command {
  return command.option("--shard <i/n>", "do only this share of the batch, from 1/N to N/N", parseShard);
}

export function writesPartial(command: Command): Command {
  return takesShard(command).addOption(
    new Option("--partial <file>", "with --shard, write the results to this file for `trajkit merge`"),
  );
}

/** The shards that start later would find such a file, and so split another batch. */
export function refuseOutputAmongInputs(output: string, paths: readonly string[]): void {
  const inputs = new Map(paths.flatMap((given) => pathsFor(given).map((path) => [pathKey(path), given])));
  for (let place = resolve(output); place !== dirname(place); place = dirname(place)) {
    const input = inputs.get(pathKey(place));
    if (input !== undefined)
      throw new UsageError(`A shard cannot write ${output}, since all shards read ${input}. Choose another place.`);
  }
}

export function noteShare({ index, count }: Shard, { places, tasksInBatch, batch }: Share): void {
  note([
    `Shard ${index}/${count} takes ${grouped(places.length)} of ${counted(tasksInBatch, "unit")} in batch ${batch}.`,
  ]);
}

/** Undefined where the run is no shard. `forMerge` names the flags that shape the report, which a shard does not make. */
export function partialOptions<Flags extends ShardFlags>(
  paths: readonly string[],
  flags: Flags,
  forMerge: readonly (keyof Flags & string)[],
): PartialOptions | undefined {
  const { shard, partial: path } = flags;
  if (!shard && path === undefined) return undefined;
  if (!shard) throw new UsageError("--partial holds the results of one shard. Add --shard I/N.");
  if (!path || path === "-")
    throw new UsageError(
      "A shard's results are only a part. Add --partial FILE, and join the files with `trajkit merge`.",
    );
  const unused = forMerge.find((flag) => flags[flag] !== undefined);
  if (unused) throw new UsageError(`A shard makes no report. Give --${unused} to \`trajkit merge\` instead.`);
  refuseOutputAmongInputs(path, paths);
  return { ...inputOptions(flags), shard, path, onShare: (share) => noteShare(shard, share) };
}
