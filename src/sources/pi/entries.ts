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
import { messageText } from "../shared/content.js";
import { usageOf } from "./blocks.js";
import type { Conversation } from "./conversation.js";
import { identityOf, idInPath, noteHeader } from "./header.js";
import { ENTRY } from "./keys.js";
import { Rewrites } from "./rewrites.js";

const otherFate = noiseAmong(["custom", "label", "model_change", "title"]);

interface EntryNode {
  readonly id: string;
  readonly parent: EntryNode | undefined;
  readonly effort: string | undefined;
  readonly time: unknown;
  /** Its own id, or for a `leaf` that of the entry which its children go on from. */
  readonly tipId: string | undefined;
}

export class EntryReader {
  readonly #conversation: Conversation;
  readonly #history: History | undefined;
  readonly #tree: RecordTree;
  readonly #byId = new Map<unknown, EntryNode>();
  readonly #rewrites = new Rewrites();
  #latest: EntryNode | undefined;
  #header: JsonObject | undefined;
  #followsRepeatedHeader = false;
  #position = 0;

  constructor(conversation: Conversation, history?: History) {
    this.#conversation = conversation;
    this.#history = history;
    this.#tree = new RecordTree(conversation.thread);
  }

  /** Reads a whole transcript. The live branch ends at `leafId`, or else at the last entry. */
  readAll(records: Iterable<InputRecord>, leafId?: string): void {
    const { session, thread } = this.#conversation;
    session.read(records, (record, loc) => this.read(record, loc));
    this.#tree.abandonDeadBranches(leafId);
    if (this.#header) return;
    thread.gap(thread.loc, "the transcript has no header, so its start was cut off");
    if (session.id === undefined) session.nameAfter(idInPath(thread.loc.file));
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
    const entry = { id, parent, effort, time: record.timestamp, tipId: record.type === "leaf" ? parent?.tipId : id };
    this.#latest = entry;
    this.#byId.set(id, entry);
    // OpenClaw's repair adds a missing result beside the entry that followed its call.
    this.#tree.add(id, named?.id ?? parentId, loc, !id.startsWith("repair-"));
    return this.#byType(record, entry, at);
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
      thread.gap(loc, "it is the first entry, and names a parent");
    if (this.#followsRepeatedHeader && this.#latest && parentId === null)
      session.lose(undefined, loc, "another conversation starts here under the same header; split the file");
    this.#followsRepeatedHeader = false;
  }

  #placeOf(record: JsonObject, loc: Loc): At {
    const identity = identityOf(record);
    const inherited = identity !== undefined && this.#history?.isCopy(identity, asName(this.#header?.id) ?? loc.file);
    const { session, thread } = this.#conversation;
    if (inherited && thread === session.main) session.facts.lifecycle = "forked";
    return { loc, timestamp: fromIso(record.timestamp), inherited };
  }

  /** The original is what the replies after it were made from, so a changed copy is only noted on it. */
  #readCopy({ message, timestamp }: JsonObject, id: string, original: EntryNode): Fate {
    this.#byId.set(id, { ...original, time: timestamp });
    this.#tree.repeat(id, original.id);
    const copy = asObject(message);
    for (const held of copy.content === undefined ? [] : this.#tree.messagesOf(original.id)) {
      const texts = held.parts.filter(({ partType }) => partType === "text" || partType === "tool_result");
      if (texts.map(({ content }) => content).join("\n") !== messageText(copy))
        held.attributes = { ...held.attributes, replacement: { content: copy.content } };
    }
    return REPEATED;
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
      if (entry.id === first?.id) return path.reverse().flatMap(({ id }) => this.#tree.messagesOf(id));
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
