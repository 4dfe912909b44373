// One session's messages as a thread. Those of generation 1 are read here, and the typed ones in typed.ts.
import { asName, asObject, asString, isObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import { markInexact } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromEpochMs } from "../../builder/time.js";
import type { Message } from "../../model/metamodel.js";
import type { Usage } from "../../model/values.js";
import { attachmentOf } from "./blocks.js";
import { MESSAGE, PART } from "./keys.js";
import { PromptDraft } from "./prompts.js";
import { effortOf, modelOf, ReplyDraft, type Start, wasAborted } from "./replies.js";
import { hideFromRetry, promptFile } from "./sent.js";
import { createdAt, type Dialect, type RawMessage, sendsAsOpenCode } from "./stored.js";
import { readTyped, type TypedContext } from "./typed.js";
import { usageOf } from "./usage.js";

const NOISE = ["step-start", "step-finish", "patch", "snapshot", "retry", "agent", "model-switched", "agent-switched"];

export class Conversation implements TypedContext {
  readonly starts: Start[] = [];
  readonly other: (type: unknown) => Fate;
  /** Where each stored message begins in the thread. */
  readonly #positions = new Map<unknown, number>();
  /** A compaction that was asked for. It has happened only once its summary is written. */
  #request: { readonly part: JsonObject; readonly at: At } | undefined;
  /** The next assistant message runs the user's own command, and comes from no model. */
  #commandPending = false;
  #effort: string | undefined;
  #system: string | undefined;
  #hasAddition = false;
  /** The latest reply, if it stops before its end. */
  #unfinished: Message | undefined;

  constructor(
    readonly session: SessionBuilder,
    readonly thread: Thread,
    readonly dialect: Dialect,
    readonly version: string | undefined,
  ) {
    this.other = noiseAmong([...NOISE, ...(dialect.noise ?? [])]);
  }

  read(entry: RawMessage): void {
    const { session, thread } = this;
    const { id, value, loc, parts, inherited, abandoned } = entry;
    if (id !== undefined && this.#positions.has(id)) {
      session.read([entry, ...parts], () => REPEATED);
      return;
    }
    if (id !== undefined) this.#positions.set(id, thread.messages.length);
    // The session went on, so the program had been killed.
    if (this.#unfinished) this.#unfinished.stopReason = "aborted";
    this.#unfinished = undefined;
    const at = { loc, inherited, abandoned, timestamp: fromEpochMs(createdAt(value)) };
    const info = asObject(value);
    thread.name ??= info.summary === true ? undefined : asName(info.agent);
    let fate: Fate;
    if (info.role === "user") fate = this.#user(entry, info, at);
    else if (info.role === "assistant") fate = this.#assistant(entry, info, at);
    else {
      fate = info.type === undefined ? unknown(info.role) : readTyped(this, info, at);
      if (!isObject(value)) fate = MALFORMED;
      for (const part of parts) session.account(part.loc, fate);
    }
    if (entry.implied) return;
    if (entry.damage || isObject(value)) session.read([entry], () => fate, MESSAGE);
    else session.account(loc, fate);
  }

  /** Call it once all messages are read. The last reply may still be under way. */
  finish(): void {
    markInexact(this.#unfinished);
    this.thread.awaitsEnd = this.#unfinished !== undefined;
  }

  readonly messagesFrom = (id: unknown): Message[] | undefined => {
    const position = this.#positions.get(id);
    return position === undefined ? undefined : this.thread.messages.slice(position);
  };

  #user({ parts, loc: messageLoc }: RawMessage, info: JsonObject, at: At): Fate {
    const draft = new PromptDraft(sendsAsOpenCode(this.dialect) ? promptFile : attachmentOf);
    this.#effort = effortOf(info);
    this.session.read(
      parts,
      (part, loc) => {
        if (part.type !== "compaction") return draft.add(part, loc) ?? this.other(part.type);
        this.#request = { part, at: { ...at, loc } };
        return MAPPED;
      },
      PART,
    );
    this.#commandPending = draft.runsCommand;
    this.#noteAddition(info, at);
    draft.write(this.thread, at, info.synthetic === true);
    if (parts.length === 0)
      this.session.lose("Part", messageLoc, {
        en: "a user's message has no parts in the input",
        zh: "输入中缺少某条用户消息的内容",
      });
    return MAPPED;
  }

  /** Early versions keep the system prompt on each reply, as a list. */
  #noteSystem({ system }: JsonObject, at: At): void {
    const prompt = asName(Array.isArray(system) ? system.join("\n") : system);
    if (prompt !== undefined && prompt !== this.#system) this.thread.systemPrompt(at, prompt);
    this.#system = prompt ?? this.#system;
  }

  /** A user's `system` is sent with the replies to that message only. An empty prompt stands for the other turns. */
  #noteAddition(info: JsonObject, at: At): void {
    const { thread } = this;
    const adds = asName(info.system) !== undefined;
    const comesLate = adds && this.#system === undefined && thread.messages.length > 0;
    if (sendsAsOpenCode(this.dialect) && (comesLate || (this.#hasAddition && !adds))) {
      thread.systemPrompt(at, []);
      this.#system = "";
    }
    this.#hasAddition = adds;
    this.#noteSystem(info, at);
  }

  /** A failed message is never sent again, unless the user stopped it after it had done more than think. */
  #withdrawFailed({ error }: JsonObject, { parts }: RawMessage, firstSeq: number): void {
    const isThought = ({ type }: JsonObject): boolean => type === "step-start" || type === "reasoning";
    if (wasAborted(error) && !parts.every(({ value }) => isThought(asObject(value)))) return;
    const messages = this.thread.messages.slice(firstSeq);
    const failed = messages.findLastIndex(({ role }) => role === "assistant");
    this.thread.drop(messages.slice(0, failed));
    for (const message of messages.slice(failed)) if (message.author !== "harness") message.sent = false;
  }

  /** Early versions, and retries, put several model calls in one message. Each whole one ends in a `step-finish`. */
  #steps({ parts }: RawMessage): ReplyDraft[] {
    let step = new ReplyDraft();
    const steps = [step];
    const marksEnds =
      sendsAsOpenCode(this.dialect) && parts.some(({ value }) => asObject(value).type === "step-finish");
    this.session.read(
      parts,
      (part, loc) => {
        if (part.type === "step-start" && (step.finish || (marksEnds && step.blocks.length > 0))) {
          step.wasRetried = !step.finish;
          step = new ReplyDraft();
          steps.push(step);
        }
        if (part.type === "step-finish") step.finish = part;
        return step.add(part, loc) ?? this.other(part.type);
      },
      PART,
    );
    return steps;
  }

  #assistant(entry: RawMessage, info: JsonObject, at: At): Fate {
    const steps = this.#steps(entry);
    const usage = (holder?: JsonObject): Usage | undefined => usageOf(holder, this.dialect, this.version);
    const ranCommand = this.#commandPending;
    this.#commandPending = false;
    if (entry.parts.length === 0 && usage(info))
      this.session.lose("Part", at.loc, { en: "a reply has no parts in the input", zh: "输入中缺少某条回复的内容" });
    if (info.summary === true) {
      this.thread.sideCall(at, "compaction", usage(info), modelOf(info));
      return this.#summary(steps, info, at);
    }
    this.#noteSystem(info, at);
    const firstSeq = this.thread.messages.length;
    let fate = MAPPED;
    const attempts: Message[] = [];
    for (const step of steps) {
      const stepSeq = this.thread.messages.length;
      const own: JsonObject =
        steps.length > 1
          ? { modelID: info.modelID, variant: info.variant, error: step === steps.at(-1) ? info.error : undefined }
          : info;
      const used = usage(own) ?? usage(step.finish);
      if (ranCommand && !used && !step.finish && step.blocks.length > 0) step.writeMadeUp(this.thread, at);
      else fate = step.write(this.thread, at, own, used, this.#effort);
      for (const start of step.starts) this.starts.push(start);
      if (step.wasRetried) attempts.push(...this.thread.messages.slice(stepSeq));
      else hideFromRetry(this.thread, attempts.splice(0));
    }
    this.#noteUnfinished(entry, info, firstSeq);
    if (info.error && sendsAsOpenCode(this.dialect)) this.#withdrawFailed(info, entry, firstSeq);
    return steps.length > 1 ? MAPPED : fate;
  }

  /** A step that has made a call ends only after its tools, and so may be whole without its end. */
  #noteUnfinished({ parts }: RawMessage, { time, finish, error }: JsonObject, firstSeq: number): void {
    if (!isObject(time) || (time.completed ?? finish ?? error) !== undefined || !sendsAsOpenCode(this.dialect)) return;
    const types = parts.map(({ value }) => asObject(value).type);
    const start = types.lastIndexOf("step-start");
    if (start >= 0 && !types.includes("step-finish", start) && !types.includes("tool", start))
      this.#unfinished = this.thread.messages.slice(firstSeq).findLast(({ role }) => role === "assistant");
  }

  #summary(steps: readonly ReplyDraft[], info: JsonObject, at: At): Fate {
    const summary = steps.flatMap(({ blocks }) => blocks).filter((block) => block?.partType === "text");
    if (info.error || summary.length === 0) return noise("unfinished-compaction");
    const { auto, tail_start_id: tail } = this.#request?.part ?? {};
    const trigger = auto ? "auto" : "manual";
    this.thread.compaction(this.#request?.at ?? at, {
      semantics: "summary",
      medium: "inline",
      trigger: auto === undefined ? undefined : trigger,
      kept: this.messagesFrom(asString(tail)),
    });
    this.thread.summary(at, summary);
    this.#request = undefined;
    return MAPPED;
  }
}
