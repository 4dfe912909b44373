// The events of the V1 SDK, told apart by `kind`.

import {
  asArray,
  asBoolean,
  asName,
  asObject,
  asObjects,
  asString,
  isObject,
  type JsonObject,
} from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong, REPEATED } from "../../builder/fate.js";
import { type Block, jsonCall } from "../../builder/parts.js";
import { RecordTree } from "../../builder/record-tree.js";
import type { Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { contentOf, exitCodeOf, reasoningOf } from "./blocks.js";
import { ModelContext } from "./context.js";
import { assignUsage, reconcileTotal, totalOf } from "./metrics.js";

const NOISE = [
  "ConversationStateUpdateEvent",
  "HookExecutionEvent",
  "CondensationRequest",
  "LLMCompletionLogEvent",
  "TokenEvent",
];
export const KINDS = new Set<unknown>([
  ...NOISE,
  "SystemPromptEvent",
  "MessageEvent",
  "ActionEvent",
  "ObservationEvent",
  "AgentErrorEvent",
  "UserRejectObservation",
  "Condensation",
  "ConversationErrorEvent",
  "PauseEvent",
]);
const otherFate = noiseAmong(NOISE);

/** The critic's follow-up can be recognised only by its text. */
const FOLLOW_UP = "The task appears incomplete (iteration ";

function resultOf(observation: JsonObject): Result {
  const { content, output, error, is_error } = observation;
  const body = content ?? asName(error) ?? output;
  return {
    content: body === undefined ? stringifyJson(observation) : contentOf(body),
    isError: asBoolean(is_error) ?? (error ? true : undefined),
    exitCode: exitCodeOf(observation),
  };
}

/** A tool is written in OpenAI's form, or as its class, which has no schema unless it came through MCP. */
function declareTool(session: SessionBuilder, loc: Loc, entry: JsonObject): void {
  const tool = asObject(entry.function ?? entry.mcp_tool ?? entry);
  session.declareTool(loc, tool.name ?? tool.title, tool.parameters ?? tool.inputSchema, tool.description);
}

export class V1Events {
  /** By the provider's response id. */
  readonly replies = new Map<unknown, Message>();
  readonly #tree: RecordTree;
  readonly #context: ModelContext;
  #prompted = false;

  /** In an `unattended` run, the harness writes every user message after the task. */
  constructor(
    readonly session: SessionBuilder,
    readonly thread: Thread,
    readonly unattended = false,
  ) {
    this.#tree = new RecordTree(thread);
    this.#context = new ModelContext(thread);
  }

  event(event: JsonObject, loc: Loc): Fate {
    const id = asName(event.id);
    if (id !== undefined && this.#tree.has(id)) return REPEATED;
    if (id !== undefined) this.#tree.add(id, asName(event.parent_id), loc);
    const fate = this.#map(event, { loc, timestamp: fromIso(event.timestamp) });
    this.#context.note(id);
    return fate;
  }

  finish(metrics?: unknown, tipId?: string): void {
    this.#tree.abandonDeadBranches(tipId);
    assignUsage(this.thread, this.replies, asObject(metrics), { loc: this.thread.loc, purpose: "other" });
    if (metrics) reconcileTotal(this.thread, [], totalOf(metrics));
  }

  #map(event: JsonObject, at: At): Fate {
    const { thread } = this;
    const answer = { callId: event.tool_call_id, toolName: event.tool_name };
    switch (event.kind) {
      case "SystemPromptEvent":
        thread.system(at, [...contentOf(event.system_prompt), ...contentOf(event.dynamic_context)]);
        for (const tool of asObjects(event.tools)) declareTool(this.session, at.loc, tool);
        return MAPPED;
      case "MessageEvent":
        return isObject(event.llm_message) ? this.#message(event, event.llm_message, at) : MALFORMED;
      case "ActionEvent": {
        if (typeof event.tool_name !== "string") return MALFORMED;
        const written = asObject(asObject(event.tool_call).function ?? event.tool_call).arguments;
        const made = jsonCall(event.tool_call_id, event.tool_name, written ?? event.action);
        this.#reply(event, at, [...reasoningOf(event), ...contentOf(event.thought), made]);
        return MAPPED;
      }
      case "ObservationEvent":
        if (!isObject(event.observation)) return MALFORMED;
        thread.result(at, { ...answer, ...resultOf(event.observation) });
        if (event.tool_name === "finish") thread.turnEnd = "completed";
        return MAPPED;
      case "AgentErrorEvent":
        if (answer.callId) thread.result(at, { ...answer, content: asString(event.error), isError: true });
        else thread.injected(at, contentOf(event.error));
        return MAPPED;
      case "UserRejectObservation":
        thread.result(at, { ...answer, content: asString(event.rejection_reason), isError: true, failure: "refused" });
        return MAPPED;
      case "Condensation": {
        const forgotten = new Set(asArray(event.forgotten_event_ids));
        this.#context.condense(at, asName(event.summary), (id) => forgotten.has(id));
        return MAPPED;
      }
      case "ConversationErrorEvent":
        thread.madeUp(at, contentOf(event.detail ?? event.code), "error");
        if (event.code === "MaxIterationsReached") thread.turnEnd = "limit";
        return MAPPED;
      case "PauseEvent":
        thread.interrupt();
        return MAPPED;
      default:
        return otherFate(event.kind);
    }
  }

  #message(event: JsonObject, message: JsonObject, at: At): Fate {
    const { thread } = this;
    const parts = contentOf(message.content);
    const isFollowUp =
      (this.unattended && this.#prompted) || asString(asObjects(message.content)[0]?.text)?.startsWith(FOLLOW_UP);
    if (message.role === "assistant") {
      this.#reply(event, at, [...reasoningOf(message), ...parts]);
      thread.turnEnd = "completed";
    } else if (message.role === "system") thread.system(at, parts);
    else if (event.source !== "user" || isFollowUp) thread.injected(at, parts);
    else {
      thread.prompt(at, parts);
      this.#prompted = true;
    }
    if (asArray(event.extended_content).length > 0) thread.injected(at, contentOf(event.extended_content));
    return MAPPED;
  }

  #reply(event: JsonObject, at: At, parts: readonly Block[]): void {
    const key = asName(event.llm_response_id);
    const reply = this.thread.reply(at, { key, parts });
    if (key !== undefined) this.replies.set(key, reply);
  }
}
