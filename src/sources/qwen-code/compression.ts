// A `chat_compression` record, which holds the new context.
import { asCount, asObject, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise } from "../../builder/fate.js";
import type { At, Thread } from "../../builder/thread.js";
import { textOf, wasSent } from "../../model/messages.js";
import type { Message } from "../../model/metamodel.js";
import { geminiText, isAcknowledgement } from "../shared/gemini.js";
import { addItem, type Item, itemsIn, originalsOf, resendAll } from "./history.js";

const COMPRESSED = 1;

/** A fast compression only clears old outputs. Its history opens with the first prompt, or with the last summary. */
function newSummaryIn(items: readonly Item[], thread: Thread): Item | undefined {
  const [first] = items;
  const acknowledged = items[items.findIndex(({ parts }) => isAcknowledgement(parts)) - 1];
  const summary = acknowledged ?? (first && geminiText(first.parts).includes("<state_snapshot>") ? first : undefined);
  const last = thread.compactions.findLast((compaction) => compaction.summary)?.summary;
  if (!summary || !last || textOf(last) !== geminiText(summary.parts)) return summary;
  // The same words again are a new summary if what followed the last one is gone.
  const next = thread.messages.slice(last.seq).find(({ author }) => author !== "harness");
  return next && [...originalsOf(thread, items).values()].includes(next) ? undefined : summary;
}

/** What set off an automatic compression is recorded before it, and joins the history after it. */
function pendingIn({ messages, answers }: Thread, kept: ReadonlySet<Message | undefined>): Message[] {
  const lastSaid = messages.findLastIndex(({ role }) => role === "assistant");
  return messages
    .slice(lastSaid + 1)
    .filter((message) => wasSent(message) && !kept.has(message))
    .filter(({ role, author, purpose, seq }) =>
      role === "tool" ? kept.has(answers[seq]) : author === "human" || purpose === "task",
    );
}

export function readCompression(thread: Thread, { info, compressedHistory }: JsonObject, at: At): Fate {
  const { compressionStatus, triggerReason, originalTokenCount, newTokenCount } = asObject(info);
  if (compressionStatus === undefined) return MALFORMED;
  if (compressionStatus !== COMPRESSED) return noise("system/chat_compression");
  const items = itemsIn(compressedHistory);
  const summary = newSummaryIn(items, thread);
  const originals = originalsOf(thread, items.slice(summary ? items.indexOf(summary) + 1 : 0));
  const trigger = asString(triggerReason) && (triggerReason === "manual" ? "manual" : "auto");
  const pending = trigger === "manual" ? [] : pendingIn(thread, new Set(originals.values()));
  resendAll(thread, originals);
  const { details } = thread.compaction(at, {
    semantics: summary || items.length === 0 ? "summary" : "prune",
    medium: "inline",
    trigger: trigger || undefined,
    tokensBefore: asCount(originalTokenCount),
    tokensAfter: asCount(newTokenCount),
    lost:
      items.length === 0
        ? { en: "a compression's new context is not in its record", zh: "有一次压缩的记录中没有压缩后的上下文" }
        : undefined,
  });
  if (!summary) return MAPPED;
  const context = items.map((item) =>
    item === summary ? thread.summary(at, geminiText(item.parts)) : (originals.get(item) ?? addItem(thread, at, item)),
  );
  if (originals.size + pending.length > 0) details.kept = [...context, ...pending];
  return MAPPED;
}
