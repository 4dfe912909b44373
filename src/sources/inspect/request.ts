// What a model call was sent, as ranges of a list of messages. A pool holds a run's requests in linear room, so
// work that is done for each call looks only at the start of its request, at its end, or at what is new in it.
import { asArray, asCount, type JsonObject } from "../../base/json.js";
import { type Loc, within } from "../../model/values.js";
import type { Quote, Quotes } from "./quotes.js";

type Range = readonly [start: number, end: number];

export class Request {
  constructor(
    readonly list: readonly Quote[],
    readonly ranges: readonly Range[] = [[0, list.length]],
  ) {}

  get first(): Quote | undefined {
    return this.list[this.ranges[0]?.[0] ?? -1];
  }

  /** The messages after the first `skipped`. */
  messages(skipped = 0): Quote[] {
    let position = 0;
    return this.ranges.flatMap(([start, end]) => {
      const from = start + Math.max(skipped - position, 0);
      position += end - start;
      return this.list.slice(from, end);
    });
  }

  findLast(test: (quote: Quote) => unknown): Quote | undefined {
    for (const [start, end] of this.ranges.toReversed())
      for (let at = end - 1; at >= start; at--) if (test(this.list[at] as Quote)) return this.list[at];
    return undefined;
  }

  /** How many messages the ranges show both requests to start with. */
  sharedWith(other: Request | undefined): number {
    let count = 0;
    for (const [at, [start, end]] of this.ranges.entries()) {
      const range = other?.list === this.list ? other.ranges[at] : undefined;
      if (range?.[0] !== start) break;
      count += Math.min(end, range[1]) - start;
      if (end !== range[1]) break;
    }
    return count;
  }
}

export function requestOf({ input, input_refs: refs }: JsonObject, loc: Loc, quotes: Quotes): Request {
  if (asArray(refs).length === 0) return new Request(quotes.list(input, within(loc, "input")));
  const { pool, session } = quotes;
  const ranges = asArray(refs).flatMap((range): Range[] => {
    const [start = Number.POSITIVE_INFINITY, end = Number.POSITIVE_INFINITY] = asArray(range).map(asCount);
    if (start > end || end > pool.length)
      session.lose("Message", loc, {
        en: "a request points to messages that the sample's pool lacks",
        zh: "有请求指向样本的消息池中没有的消息",
      });
    const held = Math.min(end, pool.length);
    return start < held ? [[start, held]] : [];
  });
  return new Request(pool, ranges);
}
