// Adds a session's events to its threads.

import { asContent, asName, asObject, asString, isAbsent, isObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise } from "../../builder/fate.js";
import { callsIn, markInexact } from "../../builder/parts.js";
import { type Result, splitContent } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromAnyTime } from "../../builder/time.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Message, Part } from "../../model/metamodel.js";
import type { Loc, Usage } from "../../model/values.js";
import { geminiText, geminiUsage, isResponsePart } from "../shared/gemini.js";
import { addModelParts, addUserParts, blocksOfParts, resultOfPart } from "../shared/gemini-contents.js";
import { Branches } from "./branches.js";
import { Window } from "./compactions.js";
import { type AdkEvent, EVENT_KEYS, eventOf } from "./event.js";
import { joinChunks, rewoundIn, scriptedAuthorsIn } from "./survey.js";

/** ADK puts its own questions to the user as calls, which no model writes or is sent. */
const QUESTIONS = new Set<unknown>(["adk_request_confirmation", "adk_request_credential", "adk_framework"]);
const isQuestion = ({ functionCall, functionResponse }: JsonObject): boolean =>
  QUESTIONS.has(asObject(functionCall ?? functionResponse).name);

/** Early versions give no call an id, and code has none. */
function isCallWithoutId({ functionCall, executableCode }: JsonObject): boolean {
  const call = functionCall ?? executableCode;
  return isObject(call) && call.id === undefined;
}

const ABORTED = "INVOCATION_ABORTED";
const REJECTED = "This tool call is rejected.";

/** Adapters for other providers count thoughts inside the output. The total settles that. */
function usageOf({ usageMetadata, cacheCreationTokenCount: cacheWrite }: JsonObject): Usage {
  return geminiUsage({ ...asObject(usageMetadata), cacheWrite });
}

function withOutcome(result: Result, { fields, actions }: AdkEvent): Result {
  if (fields.errorCode === ABORTED) return { ...result, failure: "cancelled" };
  const asked = { ...asObject(actions.requestedToolConfirmations), ...asObject(actions.requestedAuthConfigs) };
  // The stand-in for a result that waits for the user is worded as an error.
  if (Object.hasOwn(asked, asName(result.callId) ?? "")) return { ...result, isError: undefined };
  return result.isError && splitContent(result.content).content === REJECTED
    ? { ...result, failure: "refused" }
    : result;
}

class EventReader {
  readonly #session: SessionBuilder;
  readonly #branches: Branches;
  readonly #window: Window;
  readonly #rewound: ReadonlySet<AdkEvent>;
  readonly #chunks: ReadonlyMap<AdkEvent, Fate>;
  readonly #scripted: ReadonlySet<string | undefined>;
  /** Who spoke last where each thread's model could see it. */
  readonly #speakers = new Map<Thread, string | undefined>();
  readonly #latestReplies = new Map<Thread, number>();
  readonly #results = new Map<string, { readonly part: Part; readonly seq: number }>();

  constructor(session: SessionBuilder, events: readonly AdkEvent[]) {
    this.#session = session;
    this.#branches = new Branches(session, events);
    this.#window = new Window(session.main);
    this.#rewound = rewoundIn(events);
    this.#chunks = joinChunks(events);
    this.#scripted = scriptedAuthorsIn(events);
  }

  read(event: AdkEvent, loc: Loc): Fate {
    const { fields, actions, author, parts } = event;
    const { main } = this.#session;
    // Python writes seconds, Java and TypeScript milliseconds, and a column of SQLAlchemy text.
    const at = { loc, timestamp: fromAnyTime(fields.timestamp), abandoned: this.#rewound.has(event) };
    if (author === undefined || !(isAbsent(fields.content) || isObject(fields.content))) return MALFORMED;
    if (actions.compaction) return this.#window.compact(at, event) ? MAPPED : MALFORMED;
    if (actions.rewindBeforeInvocationId) return MAPPED;
    if (actions.unread)
      main.gap(loc, {
        en: "a compaction or a rewind is in a Python pickle; run `adk migrate session`",
        zh: "有一次压缩或回退保存在 Python pickle 中；请运行 `adk migrate session`",
      });
    const chunk = this.#chunks.get(event);
    if (chunk) return chunk;
    if (parts.length > 0 && parts.every(isQuestion)) return noise("question");
    if (parts.length === 0 && isAbsent(fields.errorCode ?? fields.usageMetadata ?? fields.output))
      return noise("state");
    const thread = this.#branches.threadOf(event, at);
    const [seq, mainSeq] = [thread.messages.length, main.messages.length];
    this.#add(thread, at, event);
    for (const message of thread.messages.slice(seq))
      if (message.role === "assistant") this.#noteSpeech(thread, message, event);
    this.#window.add(event, mainSeq);
    return MAPPED;
  }

  #add(thread: Thread, at: At, event: AdkEvent): void {
    const { fields, author, parts, isTranscript } = event;
    const others = parts.filter((part) => !isResponsePart(part));
    for (const part of parts)
      if (isResponsePart(part) && !isQuestion(part)) this.#addResult(thread, at, event, resultOfPart(part));
    if (author !== "user" && asObject(fields.content).role !== "user" && others.length === parts.length)
      this.#addAgents(thread, at, event);
    else if (others.length > 0)
      addUserParts(thread, at, isTranscript ? [{ text: geminiText(others) }] : others, author === "user");
    if (fields.errorCode === ABORTED) thread.interrupt();
  }

  /** Some 1.x releases give an empty reply the error code `STOP`. */
  #addAgents(thread: Thread, at: At, { fields, author, parts }: AdkEvent): void {
    const { errorCode = "STOP", finishReason = fields.errorCode, partial, interrupted, usageMetadata } = fields;
    const stopReason = partial || interrupted ? "aborted" : finishReason;
    if (parts.length === 0 && !(usageMetadata && errorCode === "STOP")) this.#addNotice(thread, at, fields);
    else if (this.#scripted.has(author)) thread.madeUp(at, blocksOfParts(parts)).sent = true;
    else addModelParts(thread, at, parts, { model: asName(fields.modelVersion), usage: usageOf(fields), stopReason });
  }

  /** A request that failed, or what a workflow's node passes on. */
  #addNotice(thread: Thread, at: At, fields: JsonObject): void {
    const { errorCode, errorMessage, output } = fields;
    thread.sideCall(at, "other", usageOf(fields), asName(fields.modelVersion));
    if (!isAbsent(output)) thread.madeUp(at, asContent(output) ?? "");
    else if (errorCode !== ABORTED && errorCode !== "STOP")
      thread.madeUp(at, [asName(errorCode), asString(errorMessage)].filter(Boolean).join(": "), "error");
  }

  /** A call that waits for the user, or runs long, is answered more than once. The last answer is the one that is sent. */
  #addResult(own: Thread, at: At, event: AdkEvent, given: Result | undefined): void {
    if (!given) return;
    const [result, id] = [withOutcome(given, event), asName(given.callId)];
    const thread = this.#branches.callerOf(id) ?? own;
    const earlier = id === undefined || thread.openCall(id) ? undefined : this.#results.get(id);
    const { content } = splitContent(result.content);
    if (!earlier) {
      const seq = thread.messages.length;
      const part = thread.result(at, result);
      if (id !== undefined) this.#results.set(id, { part, seq });
    } else if (at.abandoned || earlier.seq < (this.#latestReplies.get(thread) ?? 0))
      markInexact(thread.injected(at, result.content ?? ""));
    else {
      const { isError, sentAs, failure = isError ? "failed" : undefined } = result;
      Object.assign(earlier.part, { content, isError, failure, sentAs, loc: at.loc });
    }
  }

  /** An agent is sent what other agents did as quotations in the user's role, and under instructions of its own. */
  #noteSpeech(thread: Thread, message: Message, { author, fields }: AdkEvent): void {
    for (const call of callsIn(message.parts)) this.#branches.noteCall(call, thread);
    thread.name ??= author;
    message.speaker = author;
    if (message.author === "model") this.#latestReplies.set(thread, message.seq);
    if (message.abandoned || message.purpose === "error") return;
    // A workflow's node is sent only its own input, so that it starts afresh in each invocation.
    const isNode = asString(asObject(fields.nodeInfo).path)?.includes("/");
    const speaker = isNode ? `${author} ${asName(fields.invocationId)}` : author;
    if (message.author === "model" && (this.#speakers.get(thread) ?? speaker) !== speaker) markInexact(message);
    this.#speakers.set(thread, speaker);
    if (this.#branches.parallel.has(thread)) this.#speakers.set(this.#session.main, speaker);
  }
}

export function readEvents(session: SessionBuilder, given: Iterable<InputRecord>): void {
  const records = [...given];
  const events = new Map(records.flatMap(({ value }) => (isObject(value) ? [[value, eventOf(value)] as const] : [])));
  const all = [...events.values()];
  if (all.some(({ parts }) => parts.some(isCallWithoutId)))
    session.capabilities = { ...session.capabilities, callIds: false };
  const reader = new EventReader(session, all);
  session.read(records, (record, loc) => reader.read(events.get(record) ?? eventOf(record), loc), EVENT_KEYS);
}
