// The items that make up a model's context, and the rollbacks and compactions that change it.

import { asArray, asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import type { Block } from "../../builder/parts.js";
import { markInexact } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { hasContent, messageText } from "../shared/content.js";
import { isPaidSearch, openAiBlock, openAiContent } from "../shared/openai.js";
import {
  declareResponsesTools,
  isInterim,
  isMalformedItem,
  responsesReply,
  responsesResult,
} from "../shared/responses.js";
import { isInstructions, kindOfUserItem, mailIn } from "./authors.js";
import { History } from "./history.js";
import { applyLimit, type Limit, limitOfItem } from "./limits.js";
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

const LIMITED = new Set<unknown>(["function_call_output", "custom_tool_call_output"]);

const opensWith = (message: Message, opening: string): boolean =>
  message.parts[0]?.content?.startsWith(opening) === true;

/** After the findings of a review, Codex writes them again in the assistant's role. Another thread's model found them. */
const isReview = (message: Message | undefined): boolean =>
  message?.role === "user" && message.author === "harness" && opensWith(message, "<user_action>");

/** Mail, which has attributes, is none. Codex knows its updates by their tags. */
function isContextUpdate(message: Message | undefined): boolean {
  if (message?.author !== "harness" || message.abandoned || message.droppedAt !== undefined || message.attributes)
    return false;
  return message.role === "system"
    ? opensWith(message, "<")
    : message.role === "user" && message.purpose !== "summary" && message.purpose !== "task";
}

export class Conversation {
  readonly replies: Replies;
  readonly outcomes: Outcomes;
  readonly history: History;
  /** The current turn's limit on a tool's output. */
  limit: Limit | undefined;
  /** The current turn is one that Codex rewrote from another agent's log. */
  isImporting = false;
  /** Whether the current turn has its prompt, so that a further one counts as queued. Absent outside a turn. */
  prompted: boolean | undefined;
  /** The text of the latest assistant message. */
  lastSaid: string | undefined;

  readonly #session: SessionBuilder;
  readonly #thread: Thread;
  /** Where each turn that a rollback could undo begins. */
  readonly #turnStarts: number[] = [];
  readonly #rolledBack: [from: number, to: number][] = [];

  constructor(session: SessionBuilder, thread: Thread) {
    this.#session = session;
    this.#thread = thread;
    this.replies = new Replies(thread);
    this.outcomes = new Outcomes(thread);
    this.history = new History(thread);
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
    if (parts) this.#reply(at, item, parts);
    else if (result) {
      const part = this.outcomes.result(at, result);
      const limit = limitOfItem(metadata) ?? this.limit;
      if (limit && LIMITED.has(item.type)) applyLimit(part, limit, asArray(item.output).length > 1);
    } else if (item.type === "message") return this.#message(at, item);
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
    if (encrypted_content) {
      // The model read what is encrypted, and the text is at most its heading.
      if (message.parts.length === 0) this.#thread.append(message, at, [{ partType: "text", content: "" }]);
      markInexact(message);
    }
    this.history.note(mail, message);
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
    // The updates of the context that led into the turn go with it. Those that opened the thread stay.
    for (let seq = from - 1; this.#turnStarts.length > 0 && isContextUpdate(messages[seq]); seq--)
      this.#thread.drop(messages.slice(seq, seq + 1));
    this.replies.close();
  }

  #reply(at: At, item: JsonObject, parts: readonly Block[]): void {
    const previous = this.#thread.messages.at(-1);
    const reply = this.replies.add(at, parts);
    // It may go on with a reply that so far was only an event.
    if (reply.sent === false) reply.sent = undefined;
    if (this.isImporting || (item.role === "assistant" && isReview(previous))) reply.imported = true;
    if (isPaidSearch(item)) this.replies.searches++;
    if (typeof item.phase === "string") reply.attributes = { phase: item.phase };
    // A hook may copy the log after the final answer, and before the turn is closed.
    this.#thread.awaitsEnd = isInterim(item) ?? this.prompted !== undefined;
    if (item.role === "assistant") this.lastSaid = messageText(item);
  }

  #message(at: At, item: JsonObject): Fate {
    if (this.history.repeatsInstructions(item)) return REPEATED;
    if (isInstructions(item) && this.#turnStarts.length === 0) {
      this.history.instruct(at, messageText(item));
      return MAPPED;
    }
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
    if (this.isImporting) message.imported = true;
    this.history.note(item, message);
    return MAPPED;
  }
}
