// A delivery lists token counts and models apart from its messages. Only their times tie them to the replies.
import { compareText, groupBy } from "../../../base/collections.js";
import { asName, asObject, asObjects, type JsonObject } from "../../../base/json.js";
import type { Thread } from "../../../builder/thread.js";
import { fromEpochMs, fromIso } from "../../../builder/time.js";
import { CACHE_BESIDE, inclusive } from "../../../builder/usage/conventions.js";
import type { Message } from "../../../model/metamodel.js";
import { unlessZero } from "../../../model/usage.js";
import { type Loc, type Usage, within } from "../../../model/values.js";
import { codexUsage } from "../../codex/replies.js";
import { countsKey } from "../../shared/usage.js";

export interface Count {
  readonly timestamp: string | undefined;
  readonly usage: Usage;
  readonly total: Usage | undefined;
  readonly model: string | undefined;
  readonly loc: Loc;
}

export const timeOf = (value: unknown): string | undefined => fromIso(value) ?? fromEpochMs(value);

export function countsIn(meta: JsonObject, loc: Loc): Count[] {
  return asObjects(meta.token_counts).flatMap(({ info, model, _timestamp }, index) => {
    const usage = codexUsage(asObject(info).last_token_usage);
    const total = codexUsage(asObject(info).total_token_usage);
    const place = within(loc, "token_counts", index);
    return usage ? { timestamp: timeOf(_timestamp), usage, total, model: asName(model), loc: place } : [];
  });
}

/** Equal for the blocks of one response, whose output count may still grow. */
export const inputKey = (usage: Usage | undefined): string => `${usage?.inputTokens} ${usage?.cacheReadTokens}`;

/** The counts that a converter made up in Codex's shape: one for each block, at its time, with the cache left out. */
export class BlockCounts {
  readonly #counts: readonly Count[];
  readonly #byTime: Map<string | undefined, Count[]>;
  readonly #taken = new Set<Count>();

  constructor(counts: readonly Count[]) {
    this.#counts = counts.map((count) => ({ ...count, usage: inclusive(count.usage, CACHE_BESIDE) }));
    this.#byTime = groupBy(this.#counts, ({ timestamp }) => timestamp);
  }

  take(timestamp: string | undefined): Count | undefined {
    const count = timestamp === undefined ? undefined : this.#byTime.get(timestamp)?.at(-1);
    if (count) this.#taken.add(count);
    return count;
  }

  /** Counts each response of which no block is among the messages. */
  addOthers(thread: Thread): void {
    let isTaken = false;
    this.#counts.forEach((count, index) => {
      isTaken ||= this.#taken.has(count);
      if (inputKey(this.#counts[index + 1]?.usage) === inputKey(count.usage)) return;
      if (!isTaken) thread.sideCall(count, "other", unlessZero(count.usage), count.model);
      isTaken = false;
    });
  }
}

/** Finds the latest of `items` that is not after a time. Times must be asked for in order. */
function latestBy<Item extends { timestamp?: string }>(items: readonly Item[]): (time?: string) => Item | undefined {
  let next = 0;
  return (time) => {
    for (; time && next < items.length; next++) {
      const own = items[next]?.timestamp;
      if (!own || compareText(own, time) > 0) break;
    }
    return items[next - 1];
  };
}

const repliesOf = ({ messages }: Thread): Message[] => messages.filter(({ author }) => author === "model");

/** Codex's own counts follow their replies, and are written again with an unchanged total. */
export function addRunningCounts(thread: Thread, counts: readonly Count[]): void {
  const replyAt = latestBy(repliesOf(thread));
  let previous: string | undefined;
  for (const count of counts) {
    const [total, usage] = [countsKey(count.total ?? count.usage), unlessZero(count.usage)];
    if (total === previous) continue;
    previous = total;
    const reply = replyAt(count.timestamp);
    if (reply && !reply.usage) reply.usage = usage;
    else thread.sideCall(count, "other", usage, reply?.model ?? thread.model);
  }
}

/** Gives each reply the model and effort of its turn. Where the times do not tell, only a session's one model is used. */
export function addModels(thread: Thread, contexts: unknown): void {
  const turns = asObjects(contexts).map(({ model, effort, _timestamp }) => ({
    timestamp: timeOf(_timestamp),
    model: asName(model),
    effort: asName(effort),
  }));
  const turnAt = latestBy(turns);
  const [first] = turns;
  const only = (key: "model" | "effort"): string | undefined =>
    turns.every((turn) => turn[key] === first?.[key]) ? first?.[key] : undefined;
  const throughout = { model: only("model"), effort: only("effort") };
  thread.model ??= first?.model;
  for (const reply of repliesOf(thread)) {
    const { model, effort } = turnAt(reply.timestamp) ?? throughout;
    reply.model ??= model;
    reply.effort = effort;
  }
}
