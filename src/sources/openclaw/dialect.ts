// Where OpenClaw's messages differ from pi's.
import { asName, asNumber, asObject, asString, type JsonObject, unwrapJson } from "../../base/json.js";
import { type Fate, MAPPED, REPEATED } from "../../builder/fate.js";
import type { Result } from "../../builder/results.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Part } from "../../model/metamodel.js";
import { blocksOf, usageOf } from "../pi/blocks.js";
import type { Dialect } from "../pi/conversation.js";
import { messageText } from "../shared/content.js";

const PLACEHOLDER_MODELS = new Set<unknown>(["delivery-mirror", "gateway-injected"]);
const SUBAGENT_TASK = /^(\[[^\]\n]{1,60}\] )?\[Subagent Context\]/;
const SCHEDULED_TASK = /^\[(OpenClaw heartbeat poll\]|cron:)/;
const CUT_OUTPUT = /\[\.\.\. \d+ more characters truncated[^\]]{0,80}\]/;

export interface Spawn {
  readonly at: At;
  readonly call: Part | undefined;
  readonly key: string;
}

/** `tool_call` wraps the result of the tool that it ran. */
function detailsOf({ toolName, details }: JsonObject): JsonObject {
  return asObject(toolName === "tool_call" ? (asObject(asObject(details).result).details ?? details) : details);
}

/** Makes one thread's dialect, and gathers the subagents that the thread starts. */
export class OpenClawDialect implements Dialect {
  readonly spawns: Spawn[] = [];
  #lastReply: JsonObject | undefined;

  message(message: JsonObject, at: At, thread: Thread): Fate | undefined {
    if (message.role === "user") return this.#user(message, at, thread);
    if (message.role === "assistant") return this.#assistant(message, at, thread);
    if (message.role === "toolResult") this.#noteSpawn(message, at, thread);
    return message.customType === "openclaw.nested-tool.v1" ? REPEATED : undefined;
  }

  outcome(message: JsonObject): Partial<Result> {
    const { status, exitCode, durationMs } = detailsOf(message);
    const refused = status === "forbidden" || status === "denied";
    const failed = refused || status === "error" || status === "failed";
    return {
      exitCode: asNumber(exitCode),
      ...(failed && { isError: true, failure: refused ? "refused" : "failed" }),
      ...(typeof durationMs === "number" && { durationMs }),
      ...(CUT_OUTPUT.test(messageText(message)) && { truncated: true }),
    };
  }

  #user(message: JsonObject, at: At, thread: Thread): Fate | undefined {
    const text = messageText(message);
    const { kind, sourceTool } = asObject(message.provenance);
    if (SUBAGENT_TASK.test(text) && !thread.messages.some(({ author, inherited }) => author === "human" && !inherited))
      thread.origin = "subagent";
    const isTask = SCHEDULED_TASK.test(text) || (kind === "inter_session" && sourceTool !== "subagent_announce");
    const isNotice =
      kind === "inter_session" ||
      kind === "internal_system" ||
      text.startsWith("<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>");
    if (isTask || !isNotice) this.#lastReply = undefined;
    if (!isTask && !isNotice) return undefined;
    thread.injected(at, blocksOf(message), isTask ? "task" : undefined);
    return MAPPED;
  }

  #assistant(message: JsonObject, at: At, thread: Thread): Fate | undefined {
    if (PLACEHOLDER_MODELS.has(message.model)) {
      thread.madeUp(at, blocksOf(message));
      return MAPPED;
    }
    if (this.#isRepeat(message)) return REPEATED;
    this.#lastReply = message;
    return undefined;
  }

  /** After a run that yields, its last text is appended again with the same usage, and without the response's id. */
  #isRepeat(message: JsonObject): boolean {
    const last = this.#lastReply;
    if (!last || message.responseId !== undefined || message.stopReason !== "stop") return false;
    const usage = usageOf(message.usage);
    return (
      usage !== undefined &&
      messageText(message) === messageText(last) &&
      JSON.stringify(usage) === JSON.stringify(usageOf(last.usage))
    );
  }

  #noteSpawn(message: JsonObject, at: At, thread: Thread): void {
    const tool = message.toolName === "tool_call" ? asObject(asObject(message.details).tool).name : message.toolName;
    if (tool !== "sessions_spawn") return;
    const { childSessionKey, status } = { ...asObject(unwrapJson(messageText(message))), ...detailsOf(message) };
    const key = asString(childSessionKey);
    if (key !== undefined && status === "accepted")
      this.spawns.push({ at, key, call: thread.openCall(asName(message.toolCallId)) });
  }
}
