// One agent's chain of records in a transcript.

import { unlessEmpty } from "../../base/collections.js";
import { asArray, asCount, asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import { markInexact, text } from "../../builder/parts.js";
import { RecordTree } from "../../builder/record-tree.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, PlacedCompaction, Thread } from "../../builder/thread.js";
import { isPrompt } from "../../model/messages.js";
import type { Message, Part } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { anthropicBlock, anthropicUsage, contentBlocks, declareAnthropicTools } from "../shared/anthropic.js";
import { textsIn } from "../shared/content.js";
import { NO_START } from "../shared/fragments.js";
import { triggerOf } from "../shared/trigger.js";
import { attachedBlocks, renderedIn } from "./attachments.js";
import { clearResults, placeSummaries, preservedIn, withdrawBareThoughts } from "./context.js";
import { readAssistant, readUser, SYNTHETIC, unknownRole } from "./messages.js";
import { attachmentNoise, systemNoise } from "./noise.js";
import { restoreInput, SentForms } from "./sent-forms.js";
import { SystemPrompt } from "./system-prompt.js";

/** From 2.1.63 on, a `local_command` record is sent in the user's role. */
const KEEPS_COMMANDS_ON_SCREEN = /^([01]\.|2\.0\.|2\.1\.([1-5]?\d|6[0-2])(?!\d))/;

/** A boundary starts a new chain, and yet the conversation goes on. */
export const parentOf = (record: JsonObject): unknown =>
  record.subtype === "compact_boundary" ? record.logicalParentUuid : record.parentUuid;

/** Whether the record starts a chain of the main thread. */
export const isRoot = (record: JsonObject): boolean =>
  record.parentUuid === null && record.subtype !== "compact_boundary" && record.isSidechain !== true;

/** Whether a call or result is of the subagent tool, whose name differs between versions. */
export const isDelegation = ({ toolName }: Part): boolean => toolName === "Task" || toolName === "Agent";

/** The result of a call that started a subagent. */
export interface Spawn {
  readonly at: At;
  readonly result: Part;
  readonly agentId?: string;
  readonly background: boolean;
}

export class Chain {
  readonly tree: RecordTree;
  readonly systemPrompt: SystemPrompt;
  readonly sentForms: SentForms;
  readonly spawns: Spawn[] = [];
  /** WebSearch asks a model to search, and that call has no line of its own. */
  readonly searches: { readonly at: At; readonly count: number }[] = [];
  /** Its file points at the parent's conversation in place of a copy. */
  isForked = false;
  readonly #session: SessionBuilder;
  readonly #uuids: string[] = [];
  /** The compactions whose kept messages were sent before the summary. */
  readonly #keepsFirst = new Set<PlacedCompaction>();
  #first: { readonly record: JsonObject; readonly loc: Loc } | undefined;

  constructor(
    session: SessionBuilder,
    readonly thread: Thread,
  ) {
    this.#session = session;
    this.tree = new RecordTree(thread);
    this.systemPrompt = new SystemPrompt(thread);
    this.sentForms = new SentForms(thread);
  }

  /** Any record that has a `uuid`. */
  read(record: JsonObject, uuid: string, at: At): Fate {
    if (this.tree.has(uuid)) {
      this.tree.repeat(uuid);
      return REPEATED;
    }
    this.#first ??= { record, loc: at.loc };
    this.tree.add(uuid, parentOf(record), at.loc, false);
    this.#noteGap(record);
    this.#uuids.push(uuid);
    const withdrawn = record.supersedesUuids ?? record.retractedMessageUuids;
    if (withdrawn !== undefined) for (const message of this.#messagesOf(withdrawn)) message.abandoned = true;
    const roleFate = unknownRole(record);
    if (roleFate) return roleFate;
    switch (record.type) {
      case "assistant":
        return this.#assistant(record, at);
      case "user":
        return this.#user(record, at);
      case "system":
        return this.#system(record, at);
      case "attachment":
        return this.#attachment(record, at);
      case "progress":
        return noise("progress");
      default:
        return unknown(record.type);
    }
  }

  get isEmpty(): boolean {
    return this.#first === undefined;
  }

  /** Reports a first record whose parent neither this chain nor `other` holds. */
  checkStart(other?: Chain): void {
    if (!this.#first) return;
    const { record, loc } = this.#first;
    const parent = record.parentUuid;
    if (typeof parent !== "string" || this.tree.has(parent) || other?.tree.has(parent)) return;
    // A notice may close a turn that lies in another file. The turns that follow it here are whole.
    if (record.type !== "system" || this.thread.messages[0]?.role !== "user") this.thread.gap(loc, NO_START);
  }

  /** Call it once all records are read, and the dead branches are known. */
  finish(main: Chain): void {
    this.systemPrompt.outliveRewinds();
    placeSummaries(this.thread, this.#keepsFirst);
    withdrawBareThoughts(this.thread, this.#first?.record.version);
    const parent = this.#first?.record.parentUuid;
    const isForked = this.isForked || (typeof parent === "string" && !this.tree.has(parent) && main.tree.has(parent));
    // It was also sent its parent's conversation, which this thread lacks.
    if (isForked) markInexact(this.thread.messages[0]);
  }

  /** Progress and the boundary of a compaction also hang on records that Claude Code never saves. */
  #noteGap(record: JsonObject): void {
    if (record.type !== "progress" && record.subtype !== "compact_boundary") return;
    const gap = this.tree.gapFor(parentOf(record));
    if (gap) gap.minor = true;
  }

  #assistant(record: JsonObject, at: At): Fate {
    const message = asObject(record.message);
    const fate = readAssistant(this.thread, at, record, anthropicUsage(message.usage));
    // Of the replies that it makes up, Claude Code holds back only the errors.
    const madeUp = message.model === SYNTHETIC && fate === MAPPED ? this.thread.messages.at(-1) : undefined;
    if (madeUp && madeUp.purpose !== "error") madeUp.sent = true;
    if (!madeUp) this.sentForms.replied();
    if (record.streamCutCause !== undefined) this.#noteCut();
    if (record.wireToolInputs !== undefined)
      for (const [id, input] of Object.entries(asObject(record.wireToolInputs)))
        restoreInput(this.thread.latestCall(id), input);
    return fate;
  }

  /** The stream of the latest reply broke. Its finished blocks stay in the conversation. */
  #noteCut(): void {
    const reply = this.thread.messages.findLast(({ author }) => author === "model");
    if (reply) reply.stopReason ??= "error";
  }

  #messagesOf(uuids: unknown): Message[] {
    return asArray(uuids).flatMap((uuid) => this.tree.messagesOf(String(uuid)));
  }

  #user(record: JsonObject, at: At): Fate {
    const read = readUser(this.thread, at, record);
    if (!read) return MALFORMED;
    if (read.message && isPrompt(read.message)) this.tree.markBranchStart();
    if (read.message?.author === "harness") this.sentForms.note(read.message.parts);
    const result = read.results[0];
    if (result?.toolName === "WebSearch" && !result.isError)
      this.searches.push({ at, count: asCount(asObject(record.toolUseResult).searchCount) ?? 1 });
    if (!result || !isDelegation(result)) return MAPPED;
    const { agentId, isAsync, totalToolUseCount } = asObject(record.toolUseResult);
    // In a subagent's file, a result may come without the details that name the agent.
    const started = record.toolUseResult === undefined ? !result.isError : (agentId ?? totalToolUseCount) !== undefined;
    if (started) this.spawns.push({ at, result, agentId: asName(agentId), background: isAsync === true });
    return MAPPED;
  }

  #system(record: JsonObject, at: At): Fate {
    switch (record.subtype) {
      case "compact_boundary":
        return this.#summarised(record, at);
      case "microcompact_boundary": {
        const metadata = asObject(record.microcompactMetadata);
        this.#compaction(at, metadata, "prune");
        clearResults(this.thread, metadata.compactedToolIds);
        this.thread.drop(this.#messagesOf(metadata.clearedAttachmentUUIDs));
        return MAPPED;
      }
      case "local_command": {
        const message = this.thread.injected(at, [text(record.content)], "command");
        if (KEEPS_COMMANDS_ON_SCREEN.test(String(record.version))) message.sent = false;
        return MAPPED;
      }
      case undefined:
        return typeof record.content === "string" ? noise("system/notice") : MALFORMED;
      default:
        if (record.source === "cut_retry") this.#noteCut();
        return systemNoise(`system/${asName(record.subtype)}`);
    }
  }

  #summarised({ uuid, compactMetadata }: JsonObject, at: At): Fate {
    const metadata = asObject(compactMetadata);
    const { uuids, anchor } = preservedIn(metadata, () => this.#uuids);
    const placed = this.#compaction(at, metadata, "summary");
    placed.details.kept = unlessEmpty(this.#messagesOf(uuids));
    if (anchor === uuid) this.#keepsFirst.add(placed);
    return MAPPED;
  }

  #compaction(
    at: At,
    { trigger, preTokens, postTokens }: JsonObject,
    semantics: "summary" | "prune",
  ): PlacedCompaction {
    return this.thread.compaction(at, {
      semantics,
      medium: "inline",
      trigger: triggerOf(trigger),
      tokensBefore: asCount(preTokens),
      tokensAfter: asCount(postTokens),
    });
  }

  #attachment(record: JsonObject, at: At): Fate {
    const attachment = asObject(record.attachment);
    if (attachment.type === "queued_command") {
      const parts = contentBlocks(attachment.prompt).map(anthropicBlock);
      const typed =
        (attachment.commandMode ?? "prompt") === "prompt" &&
        attachment.isMeta !== true &&
        (asObject(attachment.origin).kind ?? "human") === "human";
      const message = typed ? this.thread.prompt(at, parts, { queued: true }) : this.thread.injected(at, parts);
      const sentAs = textsIn(renderedIn(record)).join("\n");
      const [first, ...others] = message.parts.filter(({ partType }) => partType === "text");
      if (first && sentAs && sentAs !== first.content) {
        first.sentAs = sentAs;
        for (const part of others) part.sent = false;
      }
      return MAPPED;
    }
    if (attachment.type === "prompt_snapshot") return this.#snapshot(attachment, at);
    const parts = attachedBlocks(record);
    if (parts.length === 0) return attachmentNoise(`attachment/${asName(attachment.type)}`);
    if (record.renderedRole === "system") this.thread.system(at, parts).order = "last";
    else this.thread.injected(at, parts).order = "first";
    return MAPPED;
  }

  #snapshot(snapshot: JsonObject, at: At): Fate {
    const { tools } = snapshot;
    declareAnthropicTools(
      this.#session,
      at.loc,
      asObjects(tools).map((tool) => tool.schema),
    );
    return this.systemPrompt.snapshot(at, snapshot) || tools !== undefined ? MAPPED : REPEATED;
  }
}
