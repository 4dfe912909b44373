// Exports leave out state changes and hidden commands, so a jump in V0's ids is no gap by itself.
import { asCount, asObject, asString, type JsonObject } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import type { Loc } from "../../model/values.js";
import { NOISE } from "./v0-shapes.js";

export class V0Gaps {
  readonly #ids = new Set<number>();
  #hasReplied = false;
  /** The id of the latest event, noise apart, if it was a question to the user. */
  #question: number | undefined;

  constructor(readonly thread: Thread) {}

  /** `waitingId` is the id of the action that waits for its observation. The agent does nothing until that comes. */
  add(event: JsonObject, loc: Loc, isReply: boolean, waitingId: unknown): void {
    const id = asCount(event.id);
    if (id === undefined) return;
    const cause = asCount(event.cause);
    const waiting = asCount(waitingId);
    if (cause !== undefined && !this.#ids.has(cause))
      this.thread.gap(loc, { en: "the log lacks the event in its `cause`", zh: "日志中没有其 `cause` 所指的事件" });
    else if (isReply && waiting !== undefined && id > waiting + 1 && !this.#ids.has(waiting + 1))
      this.thread.gap(loc, {
        en: "the action before it has no observation, and `id` jumps there",
        zh: "它前面的动作没有观察结果，且 `id` 在此处不连续",
      });
    else if (isReply && this.#question !== undefined && id > this.#question + 1)
      this.thread.gap(loc, {
        en: "the question before it has no answer, and `id` jumps",
        zh: "它前面的问题没有回答，且 `id` 不连续",
      });
    else if (isReply && !this.#hasReplied && id > this.#ids.size && !this.#isPrompted)
      this.thread.gap(loc, {
        en: "no prompt comes before the first reply, and `id` jumps",
        zh: "第一条回复之前没有提问，且 `id` 不连续",
      });
    this.#hasReplied ||= isReply;
    this.#ids.add(id);
    if (!NOISE.has(asString(event.action ?? event.observation) ?? ""))
      this.#question = isReply && asObject(event.args).wait_for_response === true ? id : undefined;
  }

  get #isPrompted(): boolean {
    return this.thread.messages.some(({ role }) => role === "user");
  }
}
