// The events of one agent, as one thread.
import {
  asBoolean,
  asCount,
  asName,
  asNumber,
  asObject,
  asObjects,
  asString,
  type JsonObject,
  lookUp,
} from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, REPEATED } from "../../builder/fate.js";
import { attachment, type Block, call, jsonCall, markInexact, reasoning, text } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { readUsage } from "../shared/usage.js";
import { keepAround } from "./kept.js";

const FAILURES: Readonly<Record<string, Result["failure"]>> = { denied: "refused", rejected: "refused" };
const SHELL_TOOL = /^((read|write)_)?(bash|powershell)$/;
/** Some releases give a command's exit code only in this form. */
const EXIT_FOOTER = /<(?:exited|shellId: \w{1,64} completed) with exit code (\d{1,10})>$/;

const isCutReply = ({ finishReason, interactionType }: JsonObject): boolean =>
  finishReason === "length" && /^conversation-(user|agent|subagent)$/.test(String(interactionType));

function attachmentOf({ mimeType, data, path, filePath, url }: JsonObject): Block {
  return attachment({ mediaType: mimeType, base64: data, uri: path ?? filePath ?? url });
}

function callOf({ toolCallId, name, arguments: args, type }: JsonObject): Block {
  return (type === "custom" ? call : jsonCall)(toolCallId, name, args);
}

export class Agent {
  #model: string | undefined;
  #effort: string | undefined;
  #system: unknown;
  #trigger: unknown;
  /** Where the thread stood when the open compaction began. */
  #compactionStart: number | undefined;
  readonly #userMessages: Message[] = [];
  #latestReply: Message | undefined;
  #replies = 0;
  /** A usage record comes before its message. */
  #pending: { at: At; usage: JsonObject } | undefined;

  /** A reply hit the limit on tokens. The log lacks it, and the request to go on. */
  #lacksCutReply = false;
  /** The replies that went on from such a one, since the program started. */
  readonly #continuations: Message[] = [];

  constructor(readonly thread: Thread) {}

  /** Undefined for a type that is not about the conversation. */
  read(type: unknown, data: JsonObject, at: At): Fate | undefined {
    const { thread } = this;
    switch (type) {
      case "user.message":
        return this.#user(data, at);
      case "system.message":
        if (typeof data.content !== "string") return MALFORMED;
        if (data.role === "developer") thread.system(at, data.content);
        else if (data.content === this.#system) return REPEATED;
        else {
          this.#system = data.content;
          thread.systemPrompt(at, data.content);
        }
        return MAPPED;
      case "system.notification":
        if (typeof data.content !== "string") return MALFORMED;
        thread.injected(at, data.content);
        return MAPPED;
      case "assistant.message":
        return this.#reply(data, at);
      case "assistant.reasoning":
        return this.#reasoning(data, at);
      case "session.usage_record":
        this.flush();
        this.#pending = { at, usage: asObject(data.usage) };
        return MAPPED;
      case "tool.user_requested":
      case "tool.execution_start":
        if (asName(data.toolCallId) === undefined) return MALFORMED;
        if (thread.openCall(asName(data.toolCallId))) return REPEATED;
        thread.madeUp(
          at,
          [call(data.toolCallId, data.toolName, data.arguments)],
          type === "tool.user_requested" ? "command" : undefined,
        );
        return MAPPED;
      case "tool.execution_complete":
        return this.#result(data, at);
      case "session.model_change":
      case "subagent.configured":
        this.configure(data);
        return MAPPED;
      case "session.compaction_start":
        this.#trigger = data.trigger;
        this.#compactionStart = thread.messages.length;
        return MAPPED;
      case "session.compaction_complete":
        return this.#compaction(data, at);
      case "session.truncation":
        thread.compaction(at, {
          semantics: "prune",
          trigger: "auto",
          tokensBefore: asCount(data.preTruncationTokensInMessages),
          tokensAfter: asCount(data.postTruncationTokensInMessages),
        });
        return MAPPED;
      case "session.error":
        thread.madeUp(at, [text(data.message)], "error");
        return MAPPED;
      case "abort":
        thread.interrupt();
        return MAPPED;
      case "subagent.completed":
      case "subagent.failed":
        if (thread.origin === "subagent") thread.turnEnd = type === "subagent.failed" ? "error" : "completed";
        return MAPPED;
      default:
        return undefined;
    }
  }

  configure({ newModel, selectedModel, model, reasoningEffort }: JsonObject): void {
    const named = asName(newModel ?? selectedModel ?? model);
    if (named !== undefined) this.#model = named === "auto" ? undefined : named;
    if (reasoningEffort !== undefined) this.#effort = asName(reasoningEffort);
  }

  /** A resume builds the context anew from the log, so from here on the model is sent just what that holds. */
  resume(): void {
    this.flush();
    this.#lacksCutReply = false;
    for (const { parts } of this.#continuations.splice(0))
      for (const part of parts) this.thread.prune(part, part.content ?? "");
  }

  /** Counts a pending usage record as a side call, since no message followed it. */
  flush(): void {
    const pending = this.#pending;
    if (pending) this.thread.sideCall(pending.at, "other", readUsage(pending.usage), asName(pending.usage.model));
    this.#lacksCutReply ||= pending !== undefined && isCutReply(pending.usage);
    this.#pending = undefined;
  }

  #user(data: JsonObject, at: At): Fate {
    const { content, attachments, source, delivery, isAutopilotContinuation } = data;
    if (typeof content !== "string") return MALFORMED;
    const sentAs = asString(data.transformedContent) ?? content;
    const words: Block = sentAs === content ? text(content) : { partType: "text", content, sentAs };
    const blocks = [words, ...asObjects(attachments).map(attachmentOf)];
    const sender = asName(source) ?? "user";
    const isTask = this.thread.origin === "subagent" && sender.startsWith("agent-");
    const isInjected =
      (sender !== "user" && !isTask) || isAutopilotContinuation === true || content.startsWith("<skill-context");
    this.#userMessages.push(
      isInjected
        ? this.thread.injected(at, blocks)
        : this.thread.prompt(at, blocks, { queued: delivery === "steering" }),
    );
    return MAPPED;
  }

  #reply(data: JsonObject, at: At): Fate {
    if (typeof data.content !== "string" && !Array.isArray(data.toolRequests)) return MALFORMED;
    const callId = this.#pending?.usage.apiCallId;
    if (callId && data.apiCallId && callId !== data.apiCallId) this.flush();
    const usage = this.#pending?.usage;
    this.#pending = undefined;
    const continues = (asCount(data.chunkIndex) ?? 0) > 0;
    if (!continues) this.#replies++;
    const counted = continues && this.#latestReply?.usage?.inputTokens !== undefined;
    this.#latestReply = this.thread.reply(at, {
      key: String(this.#replies),
      parts: [
        reasoning(data.reasoningText, data.reasoningOpaque),
        text(data.content),
        ...asObjects(data.toolRequests).map(callOf),
      ],
      model: asName(data.model ?? usage?.model) ?? this.#model,
      effort: asName(usage?.reasoningEffort) ?? this.#effort,
      usage: counted ? undefined : readUsage(usage ?? { outputTokens: data.outputTokens }),
      stopReason: usage?.finishReason,
      durationMs: asNumber(usage?.duration),
    });
    if (this.#lacksCutReply) {
      markInexact(this.#latestReply);
      this.#continuations.push(this.#latestReply);
    }
    this.#lacksCutReply = false;
    return MAPPED;
  }

  /** It follows its reply, which usually holds the same text. */
  #reasoning({ content }: JsonObject, at: At): Fate {
    const reply = this.#latestReply;
    if (!content || reply?.parts.some((part) => part.partType === "reasoning" && part.content === content))
      return REPEATED;
    if (reply && reply === this.thread.messages.at(-1)) this.thread.append(reply, at, [reasoning(content)]);
    else this.thread.reply(at, { key: String(this.#replies + 1), parts: [reasoning(content)] });
    return MAPPED;
  }

  #result(data: JsonObject, at: At): Fate {
    const [callId, success] = [asName(data.toolCallId), asBoolean(data.success)];
    if (callId === undefined || success === undefined) return MALFORMED;
    const [result, error, telemetry] = [asObject(data.result), asObject(data.error), asObject(data.toolTelemetry)];
    const request = this.thread.openCall(callId);
    // Arguments that did not parse are stored as `{}`, which the model never wrote.
    if (request && asObject(telemetry.properties).wasSyntaxError === "true") {
      request.malformed = true;
      request.arguments = undefined;
    }
    if (request && this.#latestReply) this.#latestReply.model ??= asName(data.model);
    const content = asString(result.content ?? error.message ?? data.error);
    this.thread.result(at, {
      callId,
      content: [text(content), ...asObjects(result.binaryResultsForLlm).map(attachmentOf)],
      isError: !success,
      failure: lookUp(FAILURES, error.code),
      exitCode:
        asNumber(asObject(data.shellExecution).exitCode ?? asObject(telemetry.metrics).exit_code) ??
        (SHELL_TOOL.test(request?.toolName ?? "") ? asCount(EXIT_FOOTER.exec(content ?? "")?.[1]) : undefined),
      truncated: content?.startsWith("Output too large"),
    });
    // The user's own command and its output are only shown.
    const added = this.thread.messages.at(-1);
    if (added && this.thread.answers[added.seq]?.purpose === "command") added.sent = false;
    return MAPPED;
  }

  #compaction(data: JsonObject, at: At): Fate {
    const used = asObject(data.compactionTokensUsed);
    this.thread.sideCall(at, "compaction", readUsage(used), asName(used.model));
    const startSeq = this.#compactionStart;
    this.#compactionStart = undefined;
    if (data.success === false) return MAPPED;
    const summary = asName(data.summaryContent);
    const trigger = data.trigger ?? this.#trigger;
    const placed = this.thread.compaction(at, {
      semantics: "summary",
      medium: "inline",
      trigger: trigger === "manual" ? trigger : trigger ? "auto" : undefined,
      tokensBefore: asCount(data.preCompactionTokens),
      tokensAfter: asCount(data.postCompactionTokens),
      summary,
      lost: summary === undefined ? { en: "a compaction has no summary", zh: "有一次压缩没有摘要" } : undefined,
    });
    keepAround(this.thread, placed, this.#userMessages, startSeq);
    return MAPPED;
  }
}
