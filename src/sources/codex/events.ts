// A rollout's `event_msg` records. Most repeat an item; the rest start or end a turn, or say how a call ended.
import { asCount, asName, asObject, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, noiseAmong, REPEATED } from "../../builder/fate.js";
import { text } from "../../builder/parts.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Part } from "../../model/metamodel.js";
import type { Conversation } from "./conversation.js";

const setOf = (names: string): ReadonlySet<unknown> => new Set(names.split(" "));

const COPIES = setOf(
  "user_message agent_reasoning agent_reasoning_raw_content context_compacted web_search_end image_generation_end view_image_tool_call UserMessage AgentMessage Reasoning ContextCompaction WebSearch ImageView ImageGeneration Plan HookPrompt Extension FunctionCallOutput",
);
const ENDINGS = setOf(
  "exec_command_end patch_apply_end mcp_tool_call_end dynamic_tool_call_response CommandExecution FileChange McpToolCall DynamicToolCall",
);
const otherEvent = noiseAmong(
  "thread_goal_updated session_configured item_started exec_command_begin patch_apply_begin mcp_tool_call_begin web_search_begin dynamic_tool_call_request collab_agent_spawn_begin collab_waiting_begin collab_waiting_end collab_close_end collab_resume_end collab_agent_interaction_end entered_review_mode exited_review_mode EnteredReviewMode ExitedReviewMode guardian_assessment undo_completed turn_diff plan_update warning stream_error background_event".split(
    " ",
  ),
);

interface Spawn {
  readonly at: At;
  readonly call: Part | undefined;
}

export class Events {
  /** By the subagent's thread id. */
  readonly spawns = new Map<string, Spawn>();
  title: string | undefined;

  readonly #thread: Thread;
  readonly #conversation: Conversation;
  /** A copied history may hold a reply only as its event. */
  #copiedReply: { readonly at: At; readonly said: string } | undefined;
  /** The end of a turn states its error again. */
  #failure: string | undefined;

  constructor(thread: Thread, conversation: Conversation) {
    this.#thread = thread;
    this.#conversation = conversation;
  }

  read(at: At, event: JsonObject): Fate {
    this.#flushCopiedReply();
    const { replies } = this.#conversation;
    switch (event.type) {
      case "token_count":
        return replies.tokenCount(at, event);
      case "thread_settings_applied":
        replies.tier = asObject(event.thread_settings).service_tier;
        return MAPPED;
      case "agent_message":
        if (at.inherited) this.#copiedReply = { at, said: asString(event.message) ?? "" };
        return REPEATED;
      case "task_started":
      case "turn_started":
        replies.close();
        this.#thread.awaitsEnd = true;
        this.#conversation.prompted = false;
        this.#conversation.isImporting = String(event.turn_id).startsWith("external-import-turn-");
        this.#failure = undefined;
        return MAPPED;
      case "task_complete":
      case "turn_complete":
        this.#conversation.prompted = undefined;
        this.#conversation.isImporting = false;
        this.#thread.awaitsEnd = false;
        return this.#completed(at, event);
      case "error":
        this.#failure = asString(event.message) ?? "";
        this.#thread.madeUp(at, this.#failure, "error");
        return MAPPED;
      case "turn_aborted":
        this.#conversation.prompted = undefined;
        // Codex closes a copied turn with an abort that never happened.
        if (!at.inherited) this.#thread.interrupt();
        return MAPPED;
      case "thread_rolled_back": {
        const turns = asCount(event.num_turns);
        this.#conversation.rollBack(turns ?? 0);
        this.#thread.awaitsEnd = false;
        return turns === undefined ? MALFORMED : MAPPED;
      }
      case "thread_name_updated":
        this.title = asName(event.thread_name);
        return MAPPED;
      case "item_completed":
        return this.#activity(at, asObject(event.item), asObject(event.item).id);
      default:
        return this.#activity(at, event, event.call_id);
    }
  }

  spawned(at: At, child: unknown, callId: unknown): Fate {
    const id = asName(child);
    if (id === undefined || this.spawns.has(id)) return REPEATED;
    this.spawns.set(id, { at, call: this.#thread.latestCall(asName(callId) ?? "") });
    return MAPPED;
  }

  #activity(at: At, event: JsonObject, callId: unknown): Fate {
    const { type } = event;
    if (COPIES.has(type)) return REPEATED;
    if (ENDINGS.has(type))
      return this.#conversation.outcomes.ended(asName(callId) ?? "", event) ? MAPPED : noise(String(type));
    if (type === "collab_agent_spawn_end") return this.spawned(at, event.new_thread_id, callId);
    if (type === "SubAgentActivity" || type === "sub_agent_activity")
      return event.kind === "started" ? this.spawned(at, event.agent_thread_id, callId ?? event.event_id) : noise(type);
    return type === "CollabAgentToolCall" ? REPEATED : otherEvent(type);
  }

  #completed(at: At, { error }: JsonObject): Fate {
    const message = asString(asObject(error).message ?? error) ?? "";
    if (!error) this.#thread.turnEnd ??= "completed";
    else if (message === this.#failure) this.#thread.turnEnd = "error";
    else this.#thread.madeUp(at, message, "error");
    this.#failure = undefined;
    return MAPPED;
  }

  #flushCopiedReply(): void {
    const copy = this.#copiedReply;
    this.#copiedReply = undefined;
    if (!copy || copy.said === this.#conversation.lastSaid) return;
    // A context is made of items alone.
    const part = text(copy.said);
    const reply = this.#conversation.replies.add(copy.at, [part && { ...part, sent: false }]);
    if (reply.parts.every(({ sent }) => sent === false)) reply.sent = false;
  }
}
