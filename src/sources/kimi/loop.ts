// Kimi Code's model calls: the events of each step, and the records around them that give its model and usage.

import { getOrCreate } from "../../base/collections.js";
import { asName, asNumber, asObjects, isObject, type JsonObject } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { type Fate, MALFORMED, MAPPED, REPEATED, unknown } from "../../builder/fate.js";
import { type Block, call, text } from "../../builder/parts.js";
import type { At, Thread } from "../../builder/thread.js";
import { isCall } from "../../model/messages.js";
import type { Message, Part } from "../../model/metamodel.js";
import type { Usage } from "../../model/values.js";
import { blockOf, blocksOf, callOf, firstText, usageOf } from "./shapes.js";
import { resultAsSent } from "./wording.js";

interface Step {
  readonly at: At;
  reply?: Message;
  request?: JsonObject;
  usage?: Usage;
}

/** A step includes its tools' work. Usage is counted once the reply is whole, so a later interruption did not cut it. */
function stopOf({ reply, usage }: Step, { finishReason }: JsonObject): unknown {
  const wasWhole = finishReason === "interrupted" && usage?.outputTokens;
  return wasWhole && reply?.parts.some(isCall) ? "tool_use" : finishReason;
}

export class StepReader {
  /** The subagents that results name, by the call that started each. */
  readonly started = new Map<Part, string>();
  /** What a person answered when asked to approve a call, by the call's id. */
  readonly denials = new Map<unknown, Part["failure"]>();
  /** A turn is running, and whether a person has asked it to stop. */
  state: "idle" | "running" | "cancelled" = "idle";
  #request: JsonObject = {};

  #step: Step | undefined;
  readonly #seen = new Set<string>();
  readonly #steps = new Set<unknown>();
  /** The calls of this turn that still lack the text of their arguments, by id. */
  readonly #awaitingText = new Map<unknown, Part[]>();

  constructor(readonly thread: Thread) {}

  beginTurn(): void {
    this.closeStep();
    this.#awaitingText.clear();
    this.state = "running";
  }

  event(event: JsonObject, at: At): Fate {
    if (typeof event.uuid === "string" && this.#isRepeat(event.type, event.stepUuid, event.uuid)) return REPEATED;
    if (typeof event.stepUuid === "string" && !this.#steps.has(event.stepUuid)) {
      this.#steps.add(event.stepUuid);
      this.thread.gap(at.loc, { en: "the log lacks the start of its step", zh: "日志缺少它所在步骤的开头" });
    }
    switch (event.type) {
      case "step.begin":
        this.thread.awaitsEnd = true;
        this.#steps.add(event.uuid);
        this.closeStep();
        this.#step = { at };
        this.state = "running";
        return MAPPED;
      case "content.part":
        if (!isObject(event.part)) return MALFORMED;
        this.#add(at, blockOf(event.part));
        return MAPPED;
      case "tool.call": {
        if (asName(event.name) === undefined) return MALFORMED;
        const part = this.#add(at, call(event.toolCallId, event.name, event.args)).parts.at(-1);
        if (part) getOrCreate(this.#awaitingText, event.toolCallId, () => []).push(part);
        return MAPPED;
      }
      case "tool.result":
        return isObject(event.result) ? this.#result(event.toolCallId, event.result, at) : MALFORMED;
      case "step.end":
        this.thread.awaitsEnd = false;
        if (this.#step?.reply) {
          const usage = this.#step.usage ?? usageOf(event.usage);
          this.thread.reply(at, { key: this.#keyOf(this.#step), usage, stopReason: stopOf(this.#step, event) });
        }
        if (event.finishReason === "end_turn") this.state = "idle";
        return MAPPED;
      default:
        return unknown(event.type);
    }
  }

  noteRequest(record: JsonObject): void {
    this.#request = record;
    if (this.#step && record.kind !== "compaction") this.#step.request = record;
  }

  /** Protocol 1.5 writes a step's usage before its content, and 1.4 after its end. */
  usage(record: JsonObject, at: At): Fate {
    if (!isObject(record.usage)) return MALFORMED;
    const usage = usageOf(record.usage);
    if (at.timestamp && this.#isRepeat(at.timestamp, usage.inputTokens, usage.outputTokens)) return REPEATED;
    const step = this.#step;
    if (this.#request.kind === "compaction") this.thread.sideCall(at, "compaction", usage, asName(this.#request.model));
    else if (!step || step.usage || record.usageScope === "session") this.thread.sideCall(at, "other", usage);
    else {
      step.usage = usage;
      if (step.reply) this.thread.reply(at, { key: this.#keyOf(step), usage });
    }
    return MAPPED;
  }

  /** Only the second copy of a reply keeps the arguments as the model wrote them. */
  restoreArguments(copy: JsonObject): void {
    for (const item of asObjects(copy.toolCalls)) {
      const part = this.#awaitingText.get(item.id)?.shift();
      const written = callOf(item);
      if (!part || written.rawArguments === undefined) continue;
      part.rawArguments = written.rawArguments;
      part.malformed = written.malformed;
      if (written.malformed) part.arguments = undefined;
    }
  }

  closeStep(): void {
    const step = this.#step;
    if (step && !step.reply) this.thread.sideCall(step.at, "discarded", step.usage, asName(step.request?.model));
    this.#step = undefined;
  }

  #isRepeat(...marks: readonly unknown[]): boolean {
    const { size } = this.#seen;
    return this.#seen.add(stringifyJson(marks)).size === size;
  }

  #keyOf({ at: { loc } }: Step): string {
    return `${loc.line} ${loc.pointer}`;
  }

  #add(at: At, block: Block): Message {
    this.#step ??= { at };
    const step = this.#step;
    step.reply = this.thread.reply(at, {
      key: this.#keyOf(step),
      parts: [block],
      model: asName(step.request?.model),
      effort: asName(step.request?.thinkingEffort),
      usage: step.usage,
    });
    return step.reply;
  }

  #result(callId: unknown, result: JsonObject, at: At): Fate {
    const opening = firstText(result.output);
    const isError = result.isError === true;
    const answered = this.thread.openCall(asName(callId) ?? "");
    const agentId = answered?.toolName === "Agent" ? /^agent_id: (\S+)$/m.exec(opening.slice(0, 200))?.[1] : undefined;
    if (answered && agentId) this.started.set(answered, agentId);
    const stopped = this.state === "cancelled" ? "cancelled" : undefined;
    this.thread.result(at, {
      callId,
      content: [...blocksOf(result.output), text(result.note)],
      sentAs: resultAsSent(result, answered?.toolName),
      isError,
      failure: isError ? (this.denials.get(callId) ?? stopped) : undefined,
      truncated: result.truncated === true || /^Tool output exceeded \d+ characters/.test(opening),
      durationMs: asNumber(result.durationMs),
    });
    this.denials.delete(callId);
    return MAPPED;
  }
}
