// The items that make up a model's context, and the rollbacks and compactions that change it.
import { asName, asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { hasContent, messageText } from "../shared/content.js";
import { isPaidSearch, openAiBlock, openAiContent } from "../shared/openai.js";
import { declareResponsesTools, isMalformedItem, responsesReply, responsesResult } from "../shared/responses.js";
import { kindOfUserItem, mailIn } from "./authors.js";
import { Outcomes } from "./outcomes.js";
import { Replies } from "./replies.js";

const otherItem = noiseAmong([
  "ghost_snapshot",
  "compaction",
  "compaction_summary",
  "context_compaction",
  "compaction_trigger",
  "configuration_update",
]);

export class Conversation {
  readonly replies: Replies;
  readonly outcomes: Outcomes;
  /** Whether the current turn has its prompt, so that a further one counts as queued. Absent outside a turn. */
  prompted: boolean | undefined;
  /** The text of the latest assistant message. */
  lastSaid: string | undefined;

  readonly #session: SessionBuilder;
  readonly #thread: Thread;
  /** Where each turn that a rollback could undo begins. */
  readonly #turnStarts: number[] = [];
  /** User and system messages by id, or by text where they have none: what a compaction can keep. */
  readonly #keepable = new Map<string, Message>();
  readonly #rolledBack: [from: number, to: number][] = [];

  constructor(session: SessionBuilder, thread: Thread) {
    this.#session = session;
    this.#thread = thread;
    this.replies = new Replies(thread);
    this.outcomes = new Outcomes(thread);
  }

  item(at: At, item: JsonObject, metadata: unknown): Fate {
    if (isMalformedItem(item)) return MALFORMED;
    if (asObject(metadata).compaction_output === true) {
      this.replies.summarising = true;
      return REPEATED;
    }
    const mail = mailIn(item);
    if (mail) return this.mail(at, mail);
    const parts = responsesReply(item);
    const result = responsesResult(item);
    if (parts) {
      const reply = this.replies.add(at, parts);
      if (isPaidSearch(item)) this.replies.searches++;
      if (typeof item.phase === "string") reply.attributes = { phase: item.phase };
      if (item.role === "assistant") this.lastSaid = messageText(item);
    } else if (result) this.outcomes.result(at, result);
    else if (item.type === "message") return this.#message(at, item);
    else if (item.type === "agent_message") return this.mail(at, item);
    else if (item.type === "additional_tools") declareResponsesTools(this.#session, at.loc, item.tools);
    else return otherItem(item.type);
    return MAPPED;
  }

  /** A message between agents. Content that only the provider can decrypt is kept apart from the text. */
  mail(at: At, mail: JsonObject): Fate {
    if (!hasContent(mail)) return MALFORMED;
    const parts = asObjects(mail.content);
    const plain = asString(mail.content) ?? parts.filter(({ type }) => type !== "encrypted_content").map(openAiBlock);
    const isTask = mail.trigger_turn === true || messageText(mail).startsWith("Message Type: NEW_TASK");
    const { encrypted_content } = parts.find(({ type }) => type === "encrypted_content") ?? mail;
    const message = this.#thread.injected(at, plain, isTask ? "task" : undefined);
    message.attributes = { author: mail.author, recipient: mail.recipient, encrypted_content };
    return MAPPED;
  }

  compacted(at: At, { message, replacement_history: history }: JsonObject): Fate {
    const kept = new Set(
      asObjects(history).flatMap((item) => this.#keepable.get(asName(item.id) ?? messageText(item)) ?? []),
    );
    this.replies.close();
    this.#thread.compaction(at, {
      semantics: "summary",
      medium: "inline",
      summary: asString(message),
      kept: Array.isArray(history) ? [...kept].sort((a, b) => a.seq - b.seq) : undefined,
    });
    return MAPPED;
  }

  rollBack(turns: number): void {
    const [from] = this.#turnStarts.splice(Math.max(0, this.#turnStarts.length - turns));
    if (from === undefined) return;
    const { messages } = this.#thread;
    let to = messages.length;
    // Stretches that were undone before are stepped over, which keeps repeated rollbacks linear.
    for (let earlier = this.#rolledBack.at(-1); ; earlier = this.#rolledBack.at(-1)) {
      const inside = earlier && earlier[0] >= from ? this.#rolledBack.pop() : undefined;
      for (const message of messages.slice(inside?.[1] ?? from, to)) message.abandoned = true;
      if (!inside) break;
      to = inside[0];
    }
    this.#rolledBack.push([from, messages.length]);
    this.replies.close();
  }

  #message(at: At, item: JsonObject): Fate {
    const content = openAiContent(item.content);
    const kind = item.role === "user" ? kindOfUserItem(item) : undefined;
    let message: Message;
    if (kind === "prompt" || kind === "task") {
      this.replies.close();
      message =
        kind === "task"
          ? this.#thread.injected(at, content, kind)
          : this.#thread.prompt(at, content, { queued: this.prompted === true });
      if (this.prompted === false) this.prompted = true;
      this.#turnStarts.push(message.seq);
    } else if (kind) message = this.#thread.injected(at, content, kind === "context" ? undefined : kind);
    else if (item.role === "developer" || item.role === "system") message = this.#thread.system(at, content);
    else return unknown(item.role, "role");
    this.#keepable.set(asName(item.id) ?? messageText(item), message);
    return MAPPED;
  }
}
