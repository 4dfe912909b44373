// goose's messages, as its JSONL has them. The database's rows are put in this shape first.
import { asArray, asName, asNumber, asObject, type JsonObject } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import type { History } from "../../builder/history.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromEpochSeconds } from "../../builder/time.js";
import type { Total } from "../../builder/usage/totals.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Message } from "../../model/metamodel.js";
import { asCost, billed, prefixed, readUsage } from "../shared/usage.js";
import { blocksOf, isNotice, resultOf } from "./blocks.js";
import { MESSAGE } from "./keys.js";

/** A session's whole totals. Its plain columns are those of its last call. */
export function accumulatedIn(row: JsonObject): Total[] {
  const totals = prefixed(row, "accumulated_");
  return [{ usage: readUsage(totals), cost: asCost(totals.cost) }];
}

function addReply(thread: Thread, at: At, blocks: readonly JsonObject[], metadata: JsonObject): void {
  const parts = blocksOf(blocks);
  const usage = asObject(metadata.usage);
  if (blocks.every(({ type }) => type === "error")) thread.madeUp(at, parts, "error");
  else if (metadata.userVisible === false && blocks.every(({ type }) => type === "text")) thread.madeUp(at, parts);
  else
    thread.reply(at, {
      parts,
      model: thread.model,
      durationMs: asNumber(usage.elapsedMs),
      usage: billed(readUsage(usage), usage.cost),
    });
}

function isHidden(record: InputRecord | undefined, role: string): boolean {
  const message = asObject(record?.value);
  const { userVisible, turnContext } = asObject(message.metadata);
  return message.role === role && userVisible === false && !turnContext;
}

/** A summary is a hidden user message followed by a hidden assistant message. */
const isSummary = (records: readonly InputRecord[], index: number): boolean =>
  isHidden(records[index], "user") && isHidden(records[index + 1], "assistant");

export function readConversation(
  session: SessionBuilder,
  thread: Thread,
  records: readonly InputRecord[],
  history?: History,
): void {
  let prompt: { readonly message: Message; readonly content: string } | undefined;

  function addUser(at: At, blocks: readonly JsonObject[], hidden: boolean, index: number): Fate {
    for (const block of blocks) if (block.type === "toolResponse") thread.result(at, resultOf(block));
    const said = blocksOf(blocks.filter(({ type }) => type !== "toolResponse"));
    if (said.length === 0) return MAPPED;
    const content = stringifyJson(said);
    const compaction = thread.compactions.at(-1);
    if (compaction && isSummary(records, index - 2) && prompt?.content === content) {
      compaction.details.kept = [prompt.message];
      return REPEATED;
    }
    if (isSummary(records, index)) thread.summary(at, said);
    else if (hidden) thread.injected(at, said);
    else prompt = { message: thread.prompt(at, said), content };
    return MAPPED;
  }

  records.forEach((record, index) => {
    session.read(
      [record],
      ({ id, role, created, content, metadata }, loc) => {
        if (role !== "user" && role !== "assistant") return unknown(role, "role");
        if (!Array.isArray(content)) return MALFORMED;
        const blocks = asArray(content)
          .map(asObject)
          .filter((block) => !isNotice(block));
        if (blocks.length === 0) return noise(asName(asObject(content[0]).type) ?? "empty-message");
        // A provider's short ids recur, so the time is part of a message's identity.
        const inherited = Boolean(asName(id) && history?.isCopy(`${id} ${created}`, session.id ?? ""));
        const at = { loc, timestamp: fromEpochSeconds(created), inherited };
        if (role === "user") return addUser(at, blocks, asObject(metadata).userVisible === false, index);
        addReply(thread, at, blocks, asObject(metadata));
        return MAPPED;
      },
      MESSAGE,
    );
  });
}
