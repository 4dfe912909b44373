// What the commands that can run as a shard have in common.

import { dirname, resolve } from "node:path";
import { type Command, Option } from "commander";
import { UsageError } from "../../base/errors.js";
import { counted, grouped } from "../../base/words.js";
import type { Shard, Share } from "../../engine/shards/shard.js";
import type { PartialOptions } from "../../engine/shards/write-partial.js";
import { pathsFor } from "../../input/wildcards.js";
import { pathKey } from "../../input/within.js";
import { tell } from "./console.js";
import { type InputFlags, inputOptions } from "./input-flags.js";
import { invalidArgument } from "./language.js";

/** `merge` holds every shard's file open. */
const MOST_SHARDS = 1000;

export interface ShardFlags extends InputFlags {
  readonly shard?: Shard;
  readonly partial?: string;
}

function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
  if (index < 1 || index > count || count > MOST_SHARDS)
    throw invalidArgument({
      en: `Give I/N, such as 2/8, with I from 1 to N and N up to ${grouped(MOST_SHARDS)}.`,
      zh: `请写成 I/N，例如 2/8；I 从 1 到 N，N 最大为 ${grouped(MOST_SHARDS)}。`,
    });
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
      throw new UsageError({
        en: `A shard cannot write ${output}, since all shards read ${input}. Choose another place.`,
        zh: `分片不能写入 ${output}，因为所有分片都要读取 ${input}。请另选位置。`,
      });
  }
}

export function noteShare({ index, count }: Shard, { places, tasksInBatch, batch }: Share): void {
  tell({
    en: `Shard ${index}/${count} takes ${grouped(places.length)} of ${counted(tasksInBatch, "unit")} in batch ${batch}.`,
    zh: `批次 ${batch} 共 ${grouped(tasksInBatch)} 个单元，分片 ${index}/${count} 处理其中 ${grouped(places.length)} 个。`,
  });
}

/** Undefined where the run is no shard. `forMerge` names the flags that shape the report, which a shard does not make. */
export function partialOptions<Flags extends ShardFlags>(
  paths: readonly string[],
  flags: Flags,
  forMerge: readonly (keyof Flags & string)[],
): PartialOptions | undefined {
  const { shard, partial: path } = flags;
  if (!shard && path === undefined) return undefined;
  if (!shard)
    throw new UsageError({
      en: "--partial holds the results of one shard. Add --shard I/N.",
      zh: "--partial 保存的是一个分片的结果。请加上 --shard I/N。",
    });
  if (!path || path === "-")
    throw new UsageError({
      en: "A shard's results are only a part. Add --partial FILE, and join the files with `trajkit merge`.",
      zh: "分片的结果只是一部分。请加上 --partial FILE，再用 `trajkit merge` 合并各文件。",
    });
  const unused = forMerge.find((flag) => flags[flag] !== undefined);
  if (unused)
    throw new UsageError({
      en: `A shard makes no report. Give --${unused} to \`trajkit merge\` instead.`,
      zh: `分片不生成报告。请改为把 --${unused} 交给 \`trajkit merge\`。`,
    });
  refuseOutputAmongInputs(path, paths);
  return { ...inputOptions(flags), shard, path, onShare: (share) => noteShare(shard, share) };
}
