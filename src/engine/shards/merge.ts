// Joins the partial files of a batch into the stream that a single run would have had.

import { groupBy } from "../../base/collections.js";
import { cannot, UsageError, type Warn } from "../../base/errors.js";
import { canonicalJson, isObject } from "../../base/json.js";
import { verbatim, type Wording } from "../../base/languages.js";
import { yieldPeriodically } from "../../base/pause.js";
import type { InputFile } from "../../input/file.js";
import { ownOutputAt } from "../../input/own-output.js";
import { findInputs } from "../../input/paths.js";
import type { Scratch } from "../../input/scratch.js";
import type { Skip } from "../../input/skips.js";
import { Claims, type RowList } from "../../inspect/outcomes/claims.js";
import { withoutCopies } from "../without-copies.js";
import type { Header, PartialLine } from "./partial.js";
import { bodyOf, openPartial, type PartialFile } from "./read-partial.js";

const LISTED_SHARDS = 10;

export interface Merged extends Pick<Header, "kind" | "ruleVersion" | "settings" | "name" | "roots"> {
  /** The facts of the runs, in the order of the batch. */
  readonly outputs: AsyncIterable<unknown>;
}

/** In a folder, hidden files are left out, and so are the reports of an earlier merge. */
async function filesAt(path: string, scratch: Scratch): Promise<InputFile[]> {
  return (await findInputs([path], scratch)).flatMap((found) => {
    if (found.kind === "unreadable")
      throw cannot({ en: `merge ${found.input}`, zh: `合并 ${found.input}` }, found.fault);
    if (found.kind !== "file") return [];
    const { file, reached } = found;
    const own = ownOutputAt(file.path);
    const isOther = file.baseName.startsWith(".") || (typeof own === "object" && own.kind === "report");
    return reached === "named" || !isOther ? file : [];
  });
}

/** The keys that lead to the first value in which the two differ. */
function placeOfDifference(a: unknown, b: unknown): string[] {
  if (!isObject(a) || !isObject(b)) return [];
  const key = Object.keys({ ...a, ...b }).find((each) => canonicalJson(a[each]) !== canonicalJson(b[each]));
  return key === undefined ? [] : [key, ...placeOfDifference(a[key], b[key])];
}

const rowsOf = ({ outcomes }: PartialFile): RowList | undefined => outcomes as RowList | undefined;

function disagreement(a: PartialFile, b: PartialFile): Wording | undefined {
  if (a.kind !== b.kind)
    return {
      en: `one is from ${a.kind}, and the other from ${b.kind}. Merge each kind by itself`,
      zh: `一个来自 ${a.kind}，另一个来自 ${b.kind}。请按类别分别合并`,
    };
  if (a.shard.count !== b.shard.count)
    return {
      en: `one is of ${a.shard.count} shards, and the other of ${b.shard.count}. Leave out the files of an earlier run`,
      zh: `一个共 ${a.shard.count} 个分片，另一个共 ${b.shard.count} 个。请去掉先前运行留下的文件`,
    };
  if (a.ruleVersion !== b.ruleVersion)
    return {
      en: `they have the rule versions ${a.ruleVersion} and ${b.ruleVersion}. Run every shard with the same trajkit`,
      zh: `两者的规则版本分别是 ${a.ruleVersion} 和 ${b.ruleVersion}。请用同一版本的 trajkit 运行所有分片`,
    };
  const place = placeOfDifference(a.settings, b.settings).join(".");
  if (place !== "")
    return {
      en: `their settings differ in ${place}. Run every shard with the same flags, files and trajkit`,
      zh: `两者的设置在 ${place} 处不同。请用相同的选项、文件和 trajkit 运行所有分片`,
    };
  if (rowsOf(a)?.digest !== rowsOf(b)?.digest)
    return {
      en: "they were given different outcomes. Give every shard the same --outcomes, spelt alike",
      zh: "两者使用了不同的结果文件。请给所有分片指定同一个 --outcomes，写法也要一致",
    };
  if (a.batch !== b.batch)
    return {
      en: "they are of different batches. Give every shard the same PATHs, spelt alike, and change no input until all have ended",
      zh: "两者属于不同的批次。请给所有分片指定相同的路径，写法也要一致，并且在全部结束前不要改动输入",
    };
  return undefined;
}

function refuseUnlessWhole(first: PartialFile, partials: readonly PartialFile[]): void {
  const refusePair = (a: PartialFile, b: PartialFile, cause: Wording | undefined): void => {
    if (cause)
      throw new UsageError({
        en: `Cannot merge ${a.file.display} with ${b.file.display}: ${cause.en}.`,
        zh: `无法合并 ${a.file.display} 与 ${b.file.display}：${cause.zh}。`,
      });
  };
  for (const other of partials) refusePair(first, other, disagreement(first, other));

  const { count } = first.shard;
  const byIndex = groupBy(partials, ({ shard }) => shard.index);
  for (const [index, [one, again]] of byIndex)
    if (one && again)
      refusePair(one, again, {
        en: `both are shard ${index}/${count}. Give each shard once`,
        zh: `两者都是分片 ${index}/${count}。每个分片只需提供一次`,
      });

  const missing = Array.from({ length: count }, (_, place) => place + 1).filter((index) => !byIndex.has(index));
  if (missing.length === 0) return;
  const named = missing.slice(0, LISTED_SHARDS).map((index) => `${index}/${count}`);
  const more =
    missing.length > named.length
      ? { en: ` and ${missing.length - named.length} more`, zh: ` 及另外 ${missing.length - named.length} 个` }
      : verbatim("");
  throw new UsageError({
    en: `Cannot merge without shard ${named.join(", ")}${more.en}. Give the partial file of every shard.`,
    zh: `缺少分片 ${named.join("、")}${more.zh}，无法合并。请提供每个分片的结果文件。`,
  });
}

/** Only one line of each file is in memory at a time. */
async function* inPlanOrder(partials: readonly PartialFile[]): AsyncGenerator<PartialLine, void> {
  const earliestLast: { line: PartialLine; rest: Iterator<PartialLine> }[] = [];
  const advance = (rest: Iterator<PartialLine>): void => {
    const { done, value: line } = rest.next();
    if (done) return;
    earliestLast.splice(earliestLast.findLastIndex((held) => held.line.task >= line.task) + 1, 0, { line, rest });
  };
  for (const partial of partials) advance(bodyOf(partial));
  for (let next = earliestLast.pop(); next; next = earliestLast.pop()) {
    yield next.line;
    advance(next.rest);
    await yieldPeriodically();
  }
}

async function* outputsOf(
  partials: readonly PartialFile[],
  scratch: Scratch,
  onSkip: (skip: Skip) => void,
  onWarning: Warn | undefined,
): AsyncGenerator<unknown> {
  const rows = partials[0] && rowsOf(partials[0]);
  const isDelivery = partials[0]?.kind === "qc";
  const claims = rows && new Claims(rows);
  for await (const outcome of withoutCopies(inPlanOrder(partials), scratch, isDelivery)) {
    claims?.note(outcome);
    if ("skip" in outcome) onSkip(outcome.skip);
    else yield outcome.output;
  }
  claims?.reportUnused(onWarning);
}

/** Anything but the whole and matching files of one batch throws a UsageError, before there is any output. */
export async function mergePartials(
  paths: readonly string[],
  scratch: Scratch,
  onSkip: (skip: Skip) => void,
  onWarning?: Warn,
): Promise<Merged> {
  const partials: PartialFile[] = [];
  for (const path of paths) {
    for (const file of await filesAt(path, scratch)) {
      partials.push(openPartial(file));
      await yieldPeriodically();
    }
  }
  const [first] = partials;
  if (!first)
    throw new UsageError({
      en: "There is no partial file to merge. Check the path.",
      zh: "没有可合并的分片结果文件。请检查路径。",
    });
  refuseUnlessWhole(first, partials);
  const { kind, ruleVersion, settings } = first;
  // Shards on several machines may call `.` by several names.
  const { name, roots } = partials.find(({ shard }) => shard.index === 1) ?? first;
  return { kind, ruleVersion, settings, name, roots, outputs: outputsOf(partials, scratch, onSkip, onWarning) };
}
