// A session's header and its tree of entries.
import { asName, asObject, isObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong, REPEATED } from "../../builder/fate.js";
import type { History } from "../../builder/history.js";
import { RecordTree } from "../../builder/record-tree.js";
import type { At } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { messageText } from "../shared/content.js";
import { usageOf } from "./blocks.js";
import type { Conversation } from "./conversation.js";
import { applyEdit, type Edit } from "./edits.js";
import { identityOf, idInPath, noteHeader } from "./header.js";
import { ENTRY } from "./keys.js";
import type { Prompt } from "./prompt.js";
import { Rewrites } from "./rewrites.js";

const otherFate = noiseAmong(["custom", "label", "model_change", "title"]);

interface EntryNode {
  readonly id: string;
  readonly parent: EntryNode | undefined;
  readonly effort: string | undefined;
  readonly time: unknown;
  /** Its own id, or for a `leaf` that of the entry which its children go on from. */
  readonly tipId: string | undefined;
  /** The system prompt in force after it. */
  prompt: Prompt;
}

export class EntryReader {
  readonly #conversation: Conversation;
  readonly #history: History | undefined;
  readonly #tree: RecordTree;
  readonly #byId = new Map<unknown, EntryNode>();
  readonly #rewrites = new Rewrites();
  /** An edit counts only on the live branch, which is known at the end. */
  readonly #edits: { readonly entryId: string; readonly atSeq: number; readonly edits: readonly Edit[] }[] = [];
  readonly #firstPrompt: Prompt;
  #latest: EntryNode | undefined;
  #header: JsonObject | undefined;
  #followsRepeatedHeader = false;
  #position = 0;

  constructor(conversation: Conversation, history?: History) {
    this.#conversation = conversation;
    this.#history = history;
    this.#firstPrompt = conversation.prompt;
    this.#tree = new RecordTree(conversation.thread);
  }

  /** Reads a whole transcript. The live branch ends at `leafId`, or else at the last entry. */
  readAll(records: Iterable<InputRecord>, leafId?: string): void {
    const { session, thread } = this.#conversation;
    session.read(records, (record, loc) => this.read(record, loc));
    this.#tree.abandonDeadBranches(leafId);
    this.applyEdits(leafId);
    if (this.#header) return;
    thread.gap(thread.loc, {
      en: "the transcript has no header, so its start was cut off",
      zh: "会话记录没有头部，说明开头已被截去",
    });
    if (session.id === undefined) session.nameAfter(idInPath(thread.loc.file));
  }

  /** Call it once, after the last entry. */
  applyEdits(leafId?: string): void {
    if (this.#edits.length === 0) return;
    const live = new Set<string>();
    for (let entry = this.#byId.get(leafId) ?? this.#latest; entry; entry = entry.parent) live.add(entry.id);
    for (const { entryId, atSeq, edits } of this.#edits)
      if (live.has(entryId)) for (const edit of edits) applyEdit(this.#conversation.thread, edit, atSeq);
  }

  read(record: JsonObject, loc: Loc): Fate {
    if (record.type === "session") return this.#readHeader(record);
    this.#conversation.session.checkKeys(record, loc, ENTRY);
    // The first generation has no ids, and refers to entries by position.
    const id = asName(record.id) ?? `#${++this.#position}`;
    const namesake = this.#byId.get(id);
    if (namesake) return namesake.time === record.timestamp ? REPEATED : MALFORMED;
    const at = this.#placeOf(record, loc);
    const movesTip = record.type === "leaf" && record.appendMode !== "side";
    const parentId = movesTip ? record.targetId : record.parentId;
    const named = this.#byId.get(parentId);
    const parent = parentId === null ? undefined : (named ?? this.#latest);
    const original = this.#byId.get(this.#rewrites.originalOf(record, id, parent?.tipId));
    if (original) return this.#readCopy(record, id, original);
    this.#checkStart(parentId, loc);
    const effort = asName(record.thinkingLevel) ?? parent?.effort ?? asName(this.#header?.thinkingLevel);
    const tipId = record.type === "leaf" ? parent?.tipId : id;
    const entry = { id, parent, effort, time: record.timestamp, tipId, prompt: parent?.prompt ?? this.#firstPrompt };
    if (parent !== this.#latest) this.#conversation.prompt = entry.prompt;
    this.#latest = entry;
    this.#byId.set(id, entry);
    // OpenClaw's repair adds a missing result beside the entry that followed its call.
    this.#tree.add(id, named?.id ?? parentId, loc, !id.startsWith("repair-"));
    const fate = this.#byType(record, entry, at);
    entry.prompt = this.#conversation.prompt;
    return fate;
  }

  #readHeader(header: JsonObject): Fate {
    this.#followsRepeatedHeader = this.#header !== undefined;
    this.#position = 0;
    if (this.#header) return header.id === this.#header.id ? REPEATED : MALFORMED;
    this.#header = header;
    const { session, thread } = this.#conversation;
    if (thread === session.main) noteHeader(session, header);
    return MAPPED;
  }

  /** The first entry of a transcript is a root, and no other transcript has its header. */
  #checkStart(parentId: unknown, loc: Loc): void {
    const { session, thread } = this.#conversation;
    if (this.#header && !this.#latest && typeof parentId === "string")
      thread.gap(loc, { en: "it is the first entry, and names a parent", zh: "它是第一条记录，却指向了更早的记录" });
    if (this.#followsRepeatedHeader && this.#latest && parentId === null)
      session.lose(undefined, loc, {
        en: "another conversation starts here under the same header; split the file",
        zh: "同一个头部之下，从这里开始了另一段对话；请拆分文件",
      });
    this.#followsRepeatedHeader = false;
  }

  #placeOf(record: JsonObject, loc: Loc): At {
    const identity = identityOf(record);
    const inherited = identity !== undefined && this.#history?.isCopy(identity, asName(this.#header?.id) ?? loc.file);
    const { session, thread } = this.#conversation;
    if (inherited && thread === session.main) session.facts.lifecycle = "forked";
    return { loc, timestamp: fromIso(record.timestamp), inherited };
  }

  /** The original is what the replies after it were made from, so a changed copy is an edit of it. */
  #readCopy({ message, timestamp }: JsonObject, id: string, original: EntryNode): Fate {
    this.#byId.set(id, { ...original, time: timestamp });
    this.#tree.repeat(id, original.id);
    const copy = asObject(message);
    const held = copy.content === undefined ? undefined : this.#messageOf(original.id);
    const texts = held?.parts.filter(({ partType }) => partType === "text" || partType === "tool_result");
    if (held && texts?.map(({ content }) => content).join("\n") !== messageText(copy)) {
      const replacement = { content: copy.content };
      held.attributes = { ...held.attributes, replacement };
      this.#note(original.id, [{ message: held, replacement }]);
    }
    return REPEATED;
  }

  /** An entry's own message. What was sent ahead of it may lie before it. */
  #messageOf(id: string): Message | undefined {
    return this.#tree.messagesOf(id).at(-1);
  }

  #note(entryId: string, edits: readonly Edit[]): void {
    if (edits.length > 0) this.#edits.push({ entryId, atSeq: this.#conversation.thread.messages.length, edits });
  }

  #byType(record: JsonObject, entry: EntryNode, at: At): Fate {
    const conversation = this.#conversation;
    const { session, thread } = conversation;
    switch (record.type) {
      case "message":
        return conversation.read(asObject(record.message), at, entry.effort);
      case "custom_message":
        return conversation.inject(record, at);
      case "branch_summary":
        thread.sideCall(at, "other", usageOf(record.usage), conversation.latestModel);
        return conversation.inject(record, at);
      case "compaction":
        return conversation.compact(record, at, { kept: this.#kept(record, entry) });
      case "reset":
        thread.compaction(at, { semantics: "reset", medium: "inline", kept: this.#kept(record, entry) });
        return MAPPED;
      case "usage":
        thread.sideCall(at, "other", usageOf(record.usage), asName(record.model));
        return MAPPED;
      case "context_edit":
        return this.#edit(record, entry);
      case "model_change":
        conversation.use(record.provider, record.modelId);
        return otherFate(record.type);
      case "custom":
        this.#note(entry.id, conversation.dialect.edits?.(record) ?? []);
        return otherFate(record.type);
      case "session_info":
        if (thread === session.main) session.facts.title = asName(record.name);
        return MAPPED;
      case "leaf":
      case "thinking_level_change":
        return MAPPED;
      default:
        return otherFate(record.type);
    }
  }

  /** The system prompt and an earlier summary are left out, even where they lie among the kept entries. */
  #kept({ firstKeptEntryId, firstKeptEntryIndex }: JsonObject, compaction: EntryNode): Message[] | undefined {
    const first = this.#byId.get(
      typeof firstKeptEntryIndex === "number" ? `#${firstKeptEntryIndex}` : firstKeptEntryId,
    );
    const path: EntryNode[] = [];
    for (let entry = first && compaction; entry; entry = entry.parent) {
      path.push(entry);
      if (entry.id === first?.id)
        return path
          .reverse()
          .flatMap(({ id }) => this.#tree.messagesOf(id))
          .filter(({ role, purpose }) => role !== "system" && purpose !== "summary");
    }
    return undefined;
  }

  /** A reply that was taken out of the context is a failed attempt, which the next one replaces. */
  #edit({ targetId, replacement }: JsonObject, entry: EntryNode): Fate {
    if (typeof targetId !== "string") return MALFORMED;
    const message = this.#messageOf(targetId);
    if (!message) return MAPPED;
    message.attributes = { ...message.attributes, replacement };
    if (replacement === null && message.stopReason === "error") message.abandoned = true;
    if (replacement === null || isObject(replacement)) this.#note(entry.id, [{ message, replacement }]);
    return MAPPED;
  }
}
