// One agent's chain of records in a transcript.

import { asArray, asCount, asName, asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import { text } from "../../builder/parts.js";
import { RecordTree } from "../../builder/record-tree.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { isPrompt } from "../../model/messages.js";
import type { Message, Part } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { anthropicBlock, anthropicUsage, contentBlocks, declareAnthropicTools } from "../shared/anthropic.js";
import { NO_START } from "../shared/fragments.js";
import { triggerOf } from "../shared/trigger.js";
import { readAssistant, readUser, unknownRole } from "./messages.js";
import { attachmentNoise, systemNoise } from "./noise.js";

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
  readonly spawns: Spawn[] = [];
  /** WebSearch asks a model to search, and that call has no line of its own. */
  readonly searches: { readonly at: At; readonly count: number }[] = [];
  readonly #session: SessionBuilder;
  #systemPrompt: string | undefined;
  #first: { readonly record: JsonObject; readonly loc: Loc } | undefined;

  constructor(
    session: SessionBuilder,
    readonly thread: Thread,
  ) {
    this.#session = session;
    this.tree = new RecordTree(thread);
  }

  /** Any record that has a `uuid`. */
  read(record: JsonObject, uuid: string, at: At): Fate {
    if (this.tree.has(uuid)) {
      this.tree.repeat(uuid);
      return REPEATED;
    }
    this.#first ??= { record, loc: at.loc };
    this.tree.add(uuid, parentOf(record), at.loc, false);
    const withdrawn = record.supersedesUuids ?? record.retractedMessageUuids;
    if (withdrawn !== undefined) for (const message of this.#messagesOf(withdrawn)) message.abandoned = true;
    const roleFate = unknownRole(record);
    if (roleFate) return roleFate;
    switch (record.type) {
      case "assistant":
        return readAssistant(this.thread, at, record, anthropicUsage(asObject(record.message).usage));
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

  #messagesOf(uuids: unknown): Message[] {
    return asArray(uuids).flatMap((uuid) => this.tree.messagesOf(String(uuid)));
  }

  #user(record: JsonObject, at: At): Fate {
    const read = readUser(this.thread, at, record);
    if (!read) return MALFORMED;
    if (read.message && isPrompt(read.message)) this.tree.markBranchStart();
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
        return this.#compaction(at, asObject(record.compactMetadata), "summary");
      case "microcompact_boundary":
        return this.#compaction(at, asObject(record.microcompactMetadata), "prune");
      case "local_command":
        this.thread.injected(at, [text(record.content)], "command");
        return MAPPED;
      case undefined:
        return typeof record.content === "string" ? noise("system/notice") : MALFORMED;
      default:
        return systemNoise(`system/${asName(record.subtype)}`);
    }
  }

  #compaction(
    at: At,
    { trigger, preTokens, postTokens, preservedMessages }: JsonObject,
    semantics: "summary" | "prune",
  ): Fate {
    const preserved = this.#messagesOf(asObject(preservedMessages).uuids);
    this.thread.compaction(at, {
      semantics,
      medium: "inline",
      trigger: triggerOf(trigger),
      tokensBefore: asCount(preTokens),
      tokensAfter: asCount(postTokens),
      kept: preserved.length > 0 ? preserved : undefined,
    });
    return MAPPED;
  }

  #attachment(record: JsonObject, at: At): Fate {
    const attachment = asObject(record.attachment);
    if (attachment.type === "queued_command") {
      const parts = contentBlocks(attachment.prompt).map(anthropicBlock);
      const typed =
        (attachment.commandMode ?? "prompt") === "prompt" &&
        attachment.isMeta !== true &&
        (asObject(attachment.origin).kind ?? "human") === "human";
      if (typed) this.thread.prompt(at, parts, { queued: true });
      else this.thread.injected(at, parts);
      return MAPPED;
    }
    if (attachment.type === "prompt_snapshot") return this.#snapshot(attachment, at);
    const shown = attachment.type === "hook_additional_context" ? contentBlocks(attachment.content) : [];
    const rendered = asObjects(record.rendered).flatMap(({ content }) => contentBlocks(content));
    const parts = (rendered.length > 0 ? rendered : shown).map(anthropicBlock);
    if (parts.length === 0) return attachmentNoise(`attachment/${asName(attachment.type)}`);
    if (record.renderedRole === "system") this.thread.system(at, parts);
    else this.thread.injected(at, parts);
    return MAPPED;
  }

  #snapshot({ systemPrompt, tools }: JsonObject, at: At): Fate {
    declareAnthropicTools(
      this.#session,
      at.loc,
      asObjects(tools).map((tool) => tool.schema),
    );
    const sections = asArray(systemPrompt).flatMap((section) => asString(section) ?? []);
    const whole = sections.join("\n");
    if (whole === this.#systemPrompt) return tools === undefined ? REPEATED : MAPPED;
    this.#systemPrompt = whole;
    this.thread.system(at, sections.map(text));
    return MAPPED;
  }
}
