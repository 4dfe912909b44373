// The events of the V1 SDK, told apart by `kind`.
import { getOrCreate } from "../../base/collections.js";
import {
  asArray,
  asBoolean,
  asName,
  asObject,
  asObjects,
  asString,
  isAbsent,
  isObject,
  type JsonObject,
} from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import { type Block, jsonCall } from "../../builder/parts.js";
import { RecordTree } from "../../builder/record-tree.js";
import type { Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { messageText } from "../shared/content.js";
import { AcpCalls } from "./acp.js";
import { isHarnessPrompt, isHarnessReply } from "./authors.js";
import { contentOf, exitCodeOf, reasoningOf } from "./blocks.js";
import { ModelContext } from "./context.js";
import { assignUsage, stateTotals } from "./metrics.js";
import { sentInV1 } from "./sent.js";

const NOISE = [
  "ConversationStateUpdateEvent",
  "HookExecutionEvent",
  "CondensationRequest",
  "LLMCompletionLogEvent",
  "TokenEvent",
  "SecurityAnalysisEvent",
  "StreamingDeltaEvent",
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
  "InterruptEvent",
  "ACPToolCallEvent",
]);
const otherFate = noiseAmong(NOISE);

/** The `parent_id` of an event that starts the conversation anew. */
const ROOT = "__root__";

function resultOf(observation: JsonObject, extended: unknown): Result {
  const { content, output, error, is_error } = observation;
  const body = content ?? asName(error) ?? output;
  const own = contentOf(body ?? stringifyJson(observation));
  const added = contentOf(extended);
  return {
    content: [...own, ...added],
    // An observation without a text has its own way of making one.
    ...(isAbsent(body) ? { inexact: true } : sentInV1(own, observation, added)),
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
  /** By the provider's response id, which a relay may give to all its responses. */
  readonly replies = new Map<unknown, Message[]>();
  readonly #tree: RecordTree;
  readonly #context: ModelContext;
  readonly #acp: AcpCalls;
  /** The reply whose calls are being written. None is run before the last is. */
  #batch: { readonly id: string; readonly reply: Message } | undefined;
  #isFirst = true;
  #prompted = false;

  /** In an `unattended` run, the harness writes every user message after the task. */
  constructor(
    readonly session: SessionBuilder,
    readonly thread: Thread,
    readonly unattended = false,
  ) {
    this.#tree = new RecordTree(thread);
    this.#context = new ModelContext(thread);
    this.#acp = new AcpCalls(thread);
  }

  event(event: JsonObject, loc: Loc): Fate {
    const id = asName(event.id);
    if (id !== undefined && this.#tree.has(id)) return REPEATED;
    const parent = event.parent_id === ROOT ? null : asName(event.parent_id);
    if (this.#isFirst && parent)
      this.thread.gap(loc, { en: "the first event names a parent", zh: "第一个事件指向了更早的事件" });
    this.#isFirst = false;
    if (id !== undefined) this.#tree.add(id, parent, loc);
    const fate = this.#map(event, { loc, timestamp: fromIso(event.timestamp) });
    this.#context.note(id);
    return fate;
  }

  finish(metrics?: unknown, tipId?: string): void {
    if (tipId !== undefined && !this.#tree.has(tipId))
      this.session.lose("Message", this.thread.loc, {
        en: "the last event that the state names is missing; copy the folder again",
        zh: "缺少状态文件所指的最后一个事件；请重新复制该文件夹",
      });
    this.#tree.abandonDeadBranches(tipId);
    assignUsage(this.thread, this.replies, asObject(metrics), { loc: this.thread.loc, purpose: "other" });
    if (metrics) stateTotals(this.thread, metrics);
  }

  #map(event: JsonObject, at: At): Fate {
    const { thread } = this;
    const answer = { callId: event.tool_call_id, toolName: event.tool_name };
    switch (event.kind) {
      case "SystemPromptEvent":
        thread.systemPrompt(at, [...contentOf(event.system_prompt), ...contentOf(event.dynamic_context)]);
        for (const tool of asObjects(event.tools)) declareTool(this.session, at.loc, tool);
        return MAPPED;
      case "MessageEvent":
        return isObject(event.llm_message) ? this.#message(event, event.llm_message, at) : MALFORMED;
      case "ActionEvent": {
        if (typeof event.tool_name !== "string") return MALFORMED;
        const written = asObject(asObject(event.tool_call).function ?? event.tool_call).arguments;
        const made = jsonCall(event.tool_call_id, event.tool_name, written ?? event.action);
        this.#call(event, at, [...reasoningOf(event), ...contentOf(event.thought)], made);
        return MAPPED;
      }
      case "ObservationEvent":
        if (!isObject(event.observation)) return MALFORMED;
        thread.result(at, { ...answer, ...resultOf(event.observation, event.extended_content) });
        this.#batch = undefined;
        if (event.tool_name === "finish") thread.turnEnd = "completed";
        return MAPPED;
      case "AgentErrorEvent":
        if (answer.callId) thread.result(at, { ...answer, content: asString(event.error), isError: true });
        else thread.injected(at, contentOf(event.error));
        return MAPPED;
      case "UserRejectObservation": {
        const content = asString(event.rejection_reason);
        const sentAs = content && `Action rejected: ${content}`;
        thread.result(at, { ...answer, content, sentAs, isError: true, failure: "refused" });
        this.#batch = undefined;
        return MAPPED;
      }
      case "ACPToolCallEvent":
        return this.#acp.event(event, at);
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
      case "InterruptEvent":
        thread.interrupt();
        return MAPPED;
      default:
        return otherFate(event.kind);
    }
  }

  #message(event: JsonObject, message: JsonObject, at: At): Fate {
    const { thread } = this;
    const parts = contentOf(message.content);
    const said = messageText(message);
    const isFollowUp = (this.unattended && this.#prompted) || isHarnessPrompt(said);
    this.#batch = undefined;
    if (message.role === "assistant" && !event.llm_response_id && isHarnessReply(said))
      thread.madeUp(at, parts, "error").sent = true;
    else if (message.role === "assistant") {
      this.#reply(event, at, [...reasoningOf(message), ...parts]);
      thread.turnEnd = "completed";
    } else if (message.role === "system") thread.system(at, parts);
    else if (message.role !== "user") return unknown(message.role, "role");
    else if (event.source !== "user" || isFollowUp) thread.injected(at, parts);
    else {
      thread.prompt(at, parts);
      this.#prompted = true;
    }
    if (asArray(event.extended_content).length > 0) thread.injected(at, contentOf(event.extended_content));
    return MAPPED;
  }

  /** Only a reply's first call has its text. The error of a bad call comes at once, before the next call. */
  #call(event: JsonObject, at: At, said: readonly Block[], made: Block): void {
    const id = asName(event.llm_response_id);
    const open = this.#batch?.id === id ? this.#batch?.reply : undefined;
    if (open && (open === this.thread.messages.at(-1) || !said.some(Boolean)))
      this.thread.append(open, at, [...said, made]);
    else {
      const reply = this.#reply(event, at, [...said, made]);
      this.#batch = id === undefined ? undefined : { id, reply };
    }
  }

  #reply(event: JsonObject, at: At, parts: readonly Block[]): Message {
    const id = asName(event.llm_response_id);
    const reply = this.thread.reply(at, { parts });
    if (id !== undefined) getOrCreate(this.replies, id, () => []).push(reply);
    return reply;
  }
}
