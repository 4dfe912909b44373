// A stream leaves out some of the events that others name as their parent. So a missing parent shows a loss only in a
// turn that also lacks its reply or a result.
import type { JsonObject } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import type { Loc } from "../../model/values.js";

/** These come after a reply or a result, and so would name a lost one. */
const FOLLOWERS = new Set<unknown>(["tool.execution_start", "tool.execution_complete", "assistant.turn_end"]);

interface Turn {
  hasReply: boolean;
  readonly running: Set<unknown>;
  /** The first of the followers whose parent is missing. */
  orphan?: Loc;
}

export class StreamGaps {
  #turn: Turn | undefined;

  constructor(readonly thread: Thread) {}

  add(type: unknown, { toolCallId }: JsonObject, loc: Loc, lacksParent: boolean): void {
    if (type === "assistant.turn_start") this.#turn = { hasReply: false, running: new Set() };
    if (type === "abort" || type === "session.error") this.#turn = undefined;
    const turn = this.#turn;
    if (!turn) return;
    if (lacksParent && FOLLOWERS.has(type)) turn.orphan ??= loc;
    if (type === "assistant.message") turn.hasReply = true;
    if (type === "tool.execution_start") turn.running.add(toolCallId);
    if (type === "tool.execution_complete") turn.running.delete(toolCallId);
    if (type === "assistant.turn_end" && turn.orphan && (!turn.hasReply || turn.running.size > 0))
      this.thread.gap(turn.orphan, {
        en: "the stream lacks the event that it names as its parent",
        zh: "输出流中没有它所指向的上一个事件",
      });
  }
}
