// The events of the V0 application: actions, and observations that name their cause.
import {
  asArray,
  asName,
  asNumber,
  asObject,
  asObjects,
  asString,
  isObject,
  type JsonObject,
} from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import { type Block, call, callsIn, file, image, text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { Part } from "../../model/metamodel.js";
import type { Loc, Usage } from "../../model/values.js";
import { declareOpenAiTools } from "../shared/openai.js";
import { isHarnessPrompt } from "./authors.js";
import { ModelContext } from "./context.js";
import { costOf, excess, stateTotals, totalOf } from "./metrics.js";
import { type Given, sentInV0, taggedReply, type V0Settings } from "./sent.js";
import { V0Gaps } from "./v0-gaps.js";
import {
  CALLS,
  callDetails,
  completionReply,
  ENDINGS,
  isSameCall,
  NOISE,
  RESULTS,
  recalledIn,
  resultOf,
} from "./v0-shapes.js";

export class V0Events {
  readonly #main: ModelContext;
  readonly #gaps: V0Gaps;
  /** A delegate's events lie in its parent's stream, between the call and its result. */
  readonly #delegations: { readonly at: At; readonly call?: Part; context?: ModelContext }[] = [];
  readonly #delegates: Thread[] = [];
  readonly #seen = new Set<string>();
  readonly #callIds = new Map<unknown, string>();
  /** The latest response, and those of its calls that no action has matched yet. */
  #response: { readonly id: unknown; readonly waiting: Set<unknown> } | undefined;
  /** The latest call, until it is answered. */
  #pending: { readonly event: JsonObject; readonly callId: string | undefined } | undefined;
  /** The latest running totals. */
  #metrics: unknown;
  /** The running total before the next model call, where that is known. */
  #baseline: Usage | undefined = {};
  #prompted = false;
  /** How the calls were given that are no function calls. */
  readonly #given = new Map<unknown, Given>();
  readonly #microagents = new Set<unknown>();

  /** In an `unattended` run, the harness writes every user message after the task. */
  constructor(
    readonly session: SessionBuilder,
    readonly unattended = false,
    readonly settings: V0Settings = {},
  ) {
    this.#main = new ModelContext(session.main);
    this.#gaps = new V0Gaps(session.main);
  }

  event(event: JsonObject, loc: Loc): Fate {
    const type = event.action ?? event.observation;
    if (typeof type !== "string") return unknown(undefined);
    if (this.#wasSeen(type, event) || this.#follow(event, loc) === "confirmed") return REPEATED;
    if (NOISE.has(type) && recalledIn(event).length === 0) {
      this.#changeState(asObject(event.extras).agent_state);
      return noise(type);
    }
    const at = { loc, timestamp: fromIso(event.timestamp) };
    const returned = event.observation === "delegate" ? this.#endDelegation() : undefined;
    const context = this.#context(loc);
    const firstSeq = context.thread.messages.length;
    const fate = event.action
      ? this.#action(type, event, at, context)
      : this.#observe(type, event, at, context, returned);
    if (asObject(event.args ?? event.extras).hidden === true)
      for (const message of context.thread.messages.slice(firstSeq)) message.sent = false;
    context.note(event.id);
    if (event.action && event.source !== "user" && type !== "system") this.#baseline = totalOf(event.llm_metrics);
    if (totalOf(event.llm_metrics) ?? costOf(event.llm_metrics)) this.#metrics = event.llm_metrics;
    return fate;
  }

  finish(metrics?: unknown): void {
    while (this.#delegations.length > 0) this.#endDelegation();
    stateTotals(this.session.main, (totalOf(metrics) ?? costOf(metrics)) ? metrics : this.#metrics);
  }

  #wasSeen(type: string, { id, timestamp }: JsonObject): boolean {
    if (asNumber(id) === undefined || id === -1) return false;
    const identity = `${id} ${type} ${asString(timestamp)}`;
    if (this.#seen.has(identity)) return true;
    this.#seen.add(identity);
    return false;
  }

  /** Checks the event against the call that is pending. */
  #follow(event: JsonObject, loc: Loc): "confirmed" | "new" {
    const pending = this.#pending;
    const isConfirmed = pending !== undefined && isSameCall(pending.event, event);
    const isReply =
      !isConfirmed &&
      event.source === "agent" &&
      (event.action === "message" || CALLS.has(asString(event.action) ?? ""));
    this.#gaps.add(event, loc, isReply, pending?.event.id);
    if (isConfirmed) this.#await(event, pending.callId);
    if (isReply) this.#pending = undefined;
    return isConfirmed ? "confirmed" : "new";
  }

  /** Closing a conversation stops its agent too, so a stop counts only in the middle of a turn. */
  #changeState(state: unknown): void {
    const { main } = this.session;
    if (main.turnEnd) return;
    if (state === "stopped") main.interrupt();
    else if (state === "error") main.turnEnd = state;
  }

  #await(event: JsonObject, callId: string | undefined): void {
    if (callId !== undefined && event.id !== undefined) this.#callIds.set(event.id, callId);
    this.#pending = event.action === "delegate" || callDetails(event.action) ? undefined : { event, callId };
  }

  #context(loc: Loc): ModelContext {
    const delegation = this.#delegations.at(-1);
    if (!delegation) return this.#main;
    if (!delegation.context) {
      delegation.context = new ModelContext(this.session.subagent(loc));
      this.#delegates.push(delegation.context.thread);
    }
    return delegation.context;
  }

  #endDelegation(): Part | undefined {
    const ended = this.#delegations.pop();
    if (!ended) return undefined;
    const child = ended.context?.thread;
    this.#context(ended.at.loc).thread.link(ended.at, { kind: "foreground", call: ended.call, child });
    return ended.call;
  }

  #action(type: string, event: JsonObject, at: At, context: ModelContext): Fate {
    const { args } = event;
    if (!isObject(args)) return MALFORMED;
    if (type === "message" || type === "system") return this.#message(event, args, at, context.thread);
    if (type === "condensation") {
      const listed = new Set(asArray(args.forgotten_event_ids));
      const first = asNumber(args.forgotten_events_start_id) ?? Number.NaN;
      const last = asNumber(args.forgotten_events_end_id) ?? Number.NaN;
      context.condense(at, asName(args.summary), (id) => listed.has(id) || (Number(id) >= first && Number(id) <= last));
      return MAPPED;
    }
    if (!CALLS.has(type) && !isObject(event.tool_call_metadata)) return unknown(type);
    const { thread } = context;
    const callId = this.#call(type, event, at, thread);
    this.#await(event, callId);
    if (ENDINGS.has(type)) thread.turnEnd = "completed";
    if (type === "delegate") this.#delegations.push({ at, call: thread.openCall(callId) });
    return MAPPED;
  }

  #message(event: JsonObject, args: JsonObject, at: At, thread: Thread): Fate {
    if (typeof args.content !== "string") return MALFORMED;
    const parts = [
      text(args.content),
      ...asArray(args.image_urls ?? args.images_urls).map((uri) => image({ uri })),
      ...asArray(args.file_urls).map((uri) => ({ ...file({ uri }), sent: false })),
    ];
    if (event.action === "system") {
      thread.systemPrompt(at, parts);
      thread.name ??= asName(args.agent_class);
      this.session.producerVersion ??= asName(args.openhands_version);
      declareOpenAiTools(this.session, at.loc, asObjects(args.tools));
    } else if (event.source === "agent") {
      const usage = this.#baseline && excess(totalOf(event.llm_metrics), this.#baseline);
      thread.reply(at, { parts, usage });
      if (args.wait_for_response === true) thread.turnEnd = "completed";
      thread.awaitsEnd = args.wait_for_response === false;
    } else if (event.source !== "user" || isHarnessPrompt(args.content)) thread.injected(at, parts);
    else if (this.unattended && this.#prompted && thread.origin === "main") thread.injected(at, parts);
    else {
      thread.prompt(at, parts);
      this.#prompted = true;
    }
    return MAPPED;
  }

  #call(type: string, event: JsonObject, at: At, thread: Thread): string | undefined {
    const metadata = asObject(event.tool_call_metadata);
    const response = asObject(metadata.model_response);
    const callId = asName(metadata.tool_call_id ?? event.id);
    if (this.#response?.id === response.id && this.#response?.waiting.delete(callId)) return callId;
    const reply = completionReply(response);
    const waiting = new Set(callsIn(reply.parts).map((part) => part.callId));
    if (waiting.delete(callId)) {
      this.#response = { id: response.id, waiting };
      thread.reply(at, reply);
      return callId;
    }
    const { thought, ...args } = asObject(event.args);
    const name = metadata.function_name ?? type;
    const isCommand = event.source === "user" || event.source === "environment";
    const hasTags = !isCommand && this.settings.isCodeAct && !isObject(event.tool_call_metadata);
    const written = hasTags ? taggedReply(type, asObject(event.args)) : undefined;
    const inText = isCommand || written !== undefined;
    // An action has the harness's form of the arguments, and not the model's.
    const made = call(callId, name, args, { ...callDetails(name), ...(inText ? { inText } : { inexact: true }) });
    if (inText) this.#given.set(callId, isCommand ? "command" : "tags");
    if (isCommand) this.#command(event, at, thread, [text(thought), made]);
    else {
      const said = text(thought);
      const parts = written ? [said && { ...said, sent: false }, { ...made, sentAs: written }] : [said, made];
      thread.reply(at, { ...reply, parts });
    }
    return callId;
  }

  /** The model is told in the user's role of a command that a person ran. */
  #command({ source, action, args }: JsonObject, at: At, thread: Thread, parts: readonly Block[]): void {
    const content = source === "user" && action === "run" ? asString(asObject(args).command) : undefined;
    if (content) thread.injected(at, [{ partType: "text", content, sentAs: `User executed the command:\n${content}` }]);
    thread.madeUp(at, parts, "command").sent = true;
  }

  #observe(type: string, event: JsonObject, at: At, { thread }: ModelContext, returned: Part | undefined): Fate {
    if (typeof event.content !== "string") return MALFORMED;
    const stated = asName(asObject(event.tool_call_metadata).tool_call_id);
    const callId = stated ?? returned?.callId ?? this.#callIds.get(event.cause);
    // It does not say which events stayed.
    if (type === "condense") thread.summary(at, [{ partType: "text", content: event.content, inexact: true }]);
    else if (type === "recall") thread.injected(at, recalledIn(event, this.#microagents));
    else if (type === "error" && callId === undefined && (event.id !== undefined || !thread.openCall())) {
      // An error about a reply that cost tokens but was not recorded.
      const { sentAs } = sentInV0(event, event.content, "call", this.settings);
      thread.injected(at, [{ partType: "text", content: event.content, sentAs }]);
      this.#baseline = undefined;
    } else if (RESULTS.has(type) || stated !== undefined) {
      const given = this.#given.get(callId ?? thread.openCall()?.callId) ?? "call";
      const result = resultOf(event, given, this.settings);
      thread.result(at, { callId: callId ?? (event.cause === -1 ? undefined : event.cause), ...result });
      this.#pending = undefined;
    } else return unknown(type);
    return MAPPED;
  }
}
