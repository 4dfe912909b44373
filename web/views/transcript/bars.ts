// The figures of the timeline: a bar for each reply of the main thread, or for each run of replies in a long one.
import type { Message } from "../../../src/model/metamodel.js";
import { addCounts } from "../../../src/model/usage.js";
import type { Action } from "../../../src/model/values.js";

const MOST_BARS = 160;

export interface Bar {
  /** The id of its first reply, and the numbers of its first and last. */
  readonly message: string;
  readonly first: number;
  last: number;
  /** The largest prompt. */
  context?: number;
  output?: number;
  /** The time that its replies and their tools took. Waiting for a person is left out. */
  milliseconds?: number;
  /** How many of its calls did each action. */
  readonly actions: Partial<Record<Action, number>>;
}

function timeTaken(message: Message, previous?: Message): number | undefined {
  if (message.author !== "model" && message.author !== "tool") return undefined;
  const gap = Date.parse(message.timestamp ?? "") - Date.parse(previous?.timestamp ?? "");
  return gap >= 0 ? gap : message.durationMs;
}

export function barsOf(messages: readonly Message[]): Bar[] {
  const perBar = Math.ceil(messages.filter(({ author }) => author === "model").length / MOST_BARS);
  const bars: Bar[] = [];
  let replies = 0;
  for (const [position, message] of messages.entries()) {
    if (message.author === "model" && replies++ % perBar === 0)
      bars.push({ message: message.id, first: replies, last: replies, actions: {} });
    const bar = bars.at(-1);
    if (!bar) continue;
    const { inputTokens, outputTokens } = message.usage ?? {};
    bar.last = replies;
    for (const action of message.parts.flatMap(({ actions }) => actions ?? []))
      bar.actions[action] = (bar.actions[action] ?? 0) + 1;
    if (inputTokens !== undefined) bar.context = Math.max(bar.context ?? 0, inputTokens);
    bar.output = addCounts(bar.output, outputTokens);
    bar.milliseconds = addCounts(bar.milliseconds, timeTaken(message, messages[position - 1]));
  }
  return bars;
}
