// One agent's chain of records in a transcript.

import { asArray, asCount, asName, asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import { text } from "../../builder/parts.js";
import { RecordTree } from "../../builder/record-tree.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { isPrompt } from "../../model/messages.js";
import type { Part } from "../../model/metamodel.js";
import { anthropicBlock, anthropicUsage, contentBlocks, declareAnthropicTools } from "../shared/anthropic.js";
import { triggerOf } from "../shared/trigger.js";
import { readAssistant, readUser, unknownRole } from "./messages.js";

const systemNoise = noiseAmong(
  [
    "api_error",
    "model_fallback",
    "turn_duration",
    "stop_hook_summary",
    "away_summary",
    "informational",
    "bridge_status",
    "memory_saved",
    "agents_killed",
    "scheduled_task_fire",
    "api_metrics",
    "permission_retry",
  ].map((subtype) => `system/${subtype}`),
);

/** Attachments that hold state or hook output, and were written without the text that the model was shown. */
const attachmentNoise = noiseAmong(
  [
    "agent_listing_delta",
    "agent_mention",
    "already_read_file",
    "async_hook_response",
    "auto_mode",
    "auto_mode_exit",
    "budget_usd",
    "command_permissions",
    "compact_file_reference",
    "companion_intro",
    "date",
    "date_change",
    "deferred_tools_delta",
    "deferred_tools_record",
    "diagnostics",
    "directory",
    "dynamic_skill",
    "edited_text_file",
    "environment",
    "file",
    "hook_blocking_error",
    "hook_cancelled",
    "hook_error_during_execution",
    "hook_non_blocking_error",
    "hook_permission_decision",
    "hook_stopped_continuation",
    "hook_success",
    "hook_system_message",
    "invoked_skills",
    "max_turns_reached",
    "mcp_instructions_delta",
    "model",
    "nested_memory",
    "opened_file_in_ide",
    "output_style",
    "plan_file_reference",
    "plan_mode",
    "plan_mode_exit",
    "plan_mode_reentry",
    "remote_session_change",
    "selected_lines_in_ide",
    "session_context",
    "skill_listing",
    "task_reminder",
    "task_status",
    "todo_reminder",
    "token_usage",
    "ultrathink_effort",
  ].map((type) => `attachment/${type}`),
);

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
  readonly #session: SessionBuilder;
  #systemPrompt: string | undefined;

  constructor(
    session: SessionBuilder,
    readonly thread: Thread,
  ) {
    this.#session = session;
    this.tree = new RecordTree(thread);
  }

  /** Any record that has a `uuid`. */
  read(record: JsonObject, uuid: string, at: At): Fate {
    if (this.tree.has(uuid)) return REPEATED;
    // A boundary starts a new chain, and yet the conversation goes on.
    this.tree.add(
      uuid,
      record.subtype === "compact_boundary" ? record.logicalParentUuid : record.parentUuid,
      at.loc,
      false,
    );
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

  #user(record: JsonObject, at: At): Fate {
    const read = readUser(this.thread, at, record);
    if (!read) return MALFORMED;
    if (read.message && isPrompt(read.message)) this.tree.markBranchStart();
    const [result] = read.results;
    const { agentId, isAsync, totalToolUseCount } = asObject(record.toolUseResult);
    if (result && isDelegation(result) && (agentId !== undefined || totalToolUseCount !== undefined)) {
      this.spawns.push({ at, result, agentId: asName(agentId), background: isAsync === true });
    }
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
    const preserved = asArray(asObject(preservedMessages).uuids).flatMap((uuid) => this.tree.messagesOf(String(uuid)));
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
