// Copies messages from the session of one request or response into that of its conversation.
import { groupBy } from "../../base/collections.js";
import type { PartDraft } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, PlacedCompaction, Thread } from "../../builder/thread.js";
import { isCall } from "../../model/messages.js";
import type { Message, Part } from "../../model/metamodel.js";
import { isInjected } from "./injected.js";
import { statedId } from "./keys.js";

/** What LiteLLM logs in place of a text, or of its middle. */
const WITHHELD = /^redacted-by-litellm$|\.\.\. \(litellm_truncated skipped \d+ chars/;

const draftOf = (part: Part): PartDraft => (isCall(part) ? { ...part, callId: statedId(part) } : part);

export class Copier {
  readonly #session: SessionBuilder;
  readonly #thread: Thread;
  readonly #compactions: Map<number, PlacedCompaction[]>;
  /** The conversation's call for each of the source's, by the id of that part. */
  readonly calls = new Map<string | undefined, Part>();

  constructor(session: SessionBuilder, source: SessionBuilder) {
    this.#session = session;
    this.#thread = session.main;
    this.#compactions = groupBy(source.main.compactions, ({ atSeq }) => atSeq);
  }

  /** With `byClient`, no person and no model wrote the message. */
  copy(message: Message, marks: Omit<At, "loc">, byClient = false): Message {
    const at = { ...marks, loc: message.loc };
    this.copyCompactionsAt(message.seq, marks);
    const copy = this.#add(message, at, byClient);
    copy.attributes = message.attributes;
    const ownCalls = copy.parts.filter(isCall);
    for (const [index, { id }] of message.parts.filter(isCall).entries()) {
      const call = ownCalls[index] as Part;
      call.callId ??= call.id;
      this.calls.set(id, call);
    }
    this.checkWhole(copy);
    return copy;
  }

  /** Those that the provider made, and that the protocol shows. */
  copyCompactionsAt(seq: number, marks: Omit<At, "loc">): void {
    for (const { at, details } of this.#compactions.get(seq) ?? []) {
      const lost = this.#thread.messages.some(({ role }) => role !== "system") ? undefined : details.lost;
      this.#thread.compaction({ ...marks, loc: at.loc }, { ...details, summary: undefined, lost });
    }
  }

  checkWhole({ parts, loc }: Message): void {
    const cut = parts.filter(({ content, rawArguments = "" }) => WITHHELD.test(content ?? rawArguments));
    for (const part of cut) part.inexact = true;
    if (cut.length > 0)
      this.#session.lose("Part", loc, {
        en: "the gateway left text out of its log; set it to store whole prompts and responses",
        zh: "网关的日志省略了部分文本；请把网关设为保存完整的提问和响应",
      });
  }

  #add(message: Message, at: At, byClient: boolean): Message {
    const thread = this.#thread;
    const { role, author, purpose, model, usage, stopReason, durationMs, countedElsewhere } = message;
    const parts = message.parts.map(draftOf);
    if (role === "tool") return this.#addResult(message, at);
    if (role === "system") return thread.system(at, parts);
    if (purpose === "summary") return thread.summary(at, parts);
    if (role === "assistant")
      return byClient
        ? Object.assign(thread.madeUp(at, parts), { sent: true })
        : Object.assign(thread.reply(at, { parts, model, usage, stopReason, durationMs }), { countedElsewhere });
    const isTyped =
      author === "human" && (parts.length === 0 || !parts.every(({ content = "" }) => isInjected(content)));
    return isTyped && !byClient ? thread.prompt(at, parts) : thread.injected(at, parts);
  }

  /** A client may give a call another id than the response did. */
  #addResult({ parts }: Message, at: At): Message {
    const [result, ...media] = parts as [Part, ...Part[]];
    const call = this.calls.get(result.call);
    this.#thread.result(at, { ...result, callId: call ? statedId(call) : result.callId, content: result.content });
    const copy = this.#thread.messages.at(-1) as Message;
    if (call) Object.assign(copy.parts[0] as Part, { callId: call.callId });
    this.#thread.append(copy, at, media);
    return copy;
  }
}
