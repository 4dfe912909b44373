// A session's header and its tree of entries.
import { asName, asObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong, REPEATED } from "../../builder/fate.js";
import type { History } from "../../builder/history.js";
import { RecordTree } from "../../builder/record-tree.js";
import type { At } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { usageOf } from "./blocks.js";
import type { Conversation } from "./conversation.js";
import { identityOf, noteHeader } from "./header.js";

const otherFate = noiseAmong(["custom", "label", "model_change", "title"]);

interface EntryNode {
  readonly id: string;
  readonly parent: EntryNode | undefined;
  readonly effort: string | undefined;
}

export class EntryReader {
  readonly #conversation: Conversation;
  readonly #history: History | undefined;
  readonly #tree: RecordTree;
  readonly #byId = new Map<unknown, EntryNode>();
  #latest: EntryNode | undefined;
  #header: JsonObject | undefined;

  constructor(conversation: Conversation, history?: History) {
    this.#conversation = conversation;
    this.#history = history;
    this.#tree = new RecordTree(conversation.thread);
  }

  /** The live branch ends at `leafId`, or else at the last entry. */
  readAll(records: Iterable<InputRecord>, leafId?: string): void {
    this.#conversation.session.read(records, (record, loc) => this.read(record, loc));
    this.#tree.abandonDeadBranches(leafId);
  }

  read(record: JsonObject, loc: Loc): Fate {
    if (record.type === "session") return this.#readHeader(record);
    // The first generation has no ids, and refers to entries by position.
    const id = asName(record.id) ?? `#${this.#byId.size + 1}`;
    if (this.#byId.has(id)) return REPEATED;
    const movesTip = record.type === "leaf" && record.appendMode !== "side";
    const parentId = movesTip ? record.targetId : record.parentId;
    const parent = parentId === null ? undefined : (this.#byId.get(parentId) ?? this.#latest);
    const effort = asName(record.thinkingLevel) ?? parent?.effort ?? asName(this.#header?.thinkingLevel);
    this.#latest = { id, parent, effort };
    this.#byId.set(id, this.#latest);
    this.#tree.add(id, parentId, loc);
    const identity = identityOf(record);
    const inherited = identity !== undefined && this.#history?.isCopy(identity, asName(this.#header?.id) ?? loc.file);
    const { session, thread } = this.#conversation;
    if (inherited && thread === session.main) session.facts.lifecycle = "forked";
    return this.#byType(record, this.#latest, { loc, timestamp: fromIso(record.timestamp), inherited });
  }

  #readHeader(header: JsonObject): Fate {
    if (this.#header) return header.id === this.#header.id ? REPEATED : MALFORMED;
    this.#header = header;
    const { session, thread } = this.#conversation;
    if (thread === session.main) noteHeader(session, header);
    return MAPPED;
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
        thread.sideCall(at, "other", usageOf(record.usage));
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
        return this.#edit(record);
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

  #kept({ firstKeptEntryId, firstKeptEntryIndex }: JsonObject, compaction: EntryNode): Message[] | undefined {
    const first = this.#byId.get(
      typeof firstKeptEntryIndex === "number" ? `#${firstKeptEntryIndex}` : firstKeptEntryId,
    );
    const path: EntryNode[] = [];
    for (let entry = first && compaction; entry; entry = entry.parent) {
      path.push(entry);
      if (entry === first) return path.reverse().flatMap(({ id }) => this.#tree.messagesOf(id));
    }
    return undefined;
  }

  /** A reply that was taken out of the context is a failed attempt, which the next one replaces. */
  #edit({ targetId, replacement }: JsonObject): Fate {
    if (typeof targetId !== "string") return MALFORMED;
    for (const message of this.#tree.messagesOf(targetId)) {
      message.attributes = { ...message.attributes, replacement };
      if (replacement === null && message.stopReason === "error") message.abandoned = true;
    }
    return MAPPED;
  }
}
