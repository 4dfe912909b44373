import { getOrCreate } from "../base/collections.js";
import { asName, type JsonObject } from "../base/json.js";
import { type Wording, worded } from "../base/languages.js";
import type { Capabilities, Loss } from "../model/document.js";
import type { Agent, CompactionRecord, Message, Part, SubagentLink, Trajectory, Turn } from "../model/metamodel.js";
import { knownUsage } from "../model/usage.js";
import type { Discrepancy, Loc, SideCall, Usage } from "../model/values.js";
import { type Fate, unknown } from "./fate.js";
import { OpenCalls } from "./open-calls.js";
import { type Block, type Content, type PartDraft, text, toPart } from "./parts.js";
import { type Fragment, newBlocks, Responses } from "./responses.js";
import { type Result, setOutcome, splitContent } from "./results.js";
import { stopReasonOf } from "./stop-reason.js";
import type { Statement } from "./usage/totals.js";

/** A record's location and time. Every element made from the record gets these. */
export interface At {
  readonly loc: Loc;
  readonly timestamp?: string;
  readonly inherited?: boolean;
  readonly abandoned?: boolean;
}

/** The parts of a reply's fragments are joined, and the last value of each field counts. */
export interface Reply extends Fragment {
  /** Fragments with one key are one reply, whatever comes between. For a provider's id, use `responseId`. */
  readonly key?: string;
  readonly model?: string;
  readonly effort?: string;
  /** The provider's own word. */
  readonly stopReason?: unknown;
  readonly durationMs?: number;
  readonly attributes?: JsonObject;
}

export interface Compaction
  extends Pick<CompactionRecord, "semantics" | "medium" | "trigger" | "tokensBefore" | "tokensAfter"> {
  /** Becomes the first message after it. Where the summary is a later record, call `summary` then. */
  readonly summary?: string;
  /** Earlier messages that stay in the context. */
  kept?: readonly Message[];
  /** What it refers to and the input lacks. */
  readonly lost?: Wording;
}

export interface Link {
  readonly kind?: SubagentLink["kind"];
  /** The call that started it, or that call's id in this thread. */
  readonly call?: Part | string;
  readonly child?: Thread;
  /** Why the child's transcript is missing, where the source keeps one. */
  readonly lost?: Wording;
}

export interface PlacedCompaction {
  readonly at: At;
  readonly atSeq: number;
  readonly details: Compaction;
  summary?: Message;
}

/** What a source may say of a run as a whole. */
export type Stated = Pick<
  Trajectory,
  "finalResponse" | "initialState" | "finalState" | "statedLatency" | "statedCosts"
>;

/** What a thread needs of its session. */
export interface ThreadHost {
  readonly capabilities: Capabilities;
  noteUnknown(fate: Fate, loc: Loc): void;
}

/** One agent's conversation. A reader says what each record is, in order; ids, pairing, turns and steps follow. */
export class Thread {
  /** The agent's name or type, and the model that it was set to use. */
  name?: string;
  model?: string;
  /** The source's own totals. The builder holds the calls against them. */
  statement?: Statement;
  /** The source says that some calls are in none of its counts. */
  lacksCalls?: boolean;
  /** Set where the source says how a turn ended. Any later prompt or reply clears it. */
  turnEnd?: Trajectory["turnEndReason"];
  /** The log shows that more was to come, such as a closing record. Unless `turnEnd` is set, the run was cut short. */
  awaitsEnd?: boolean;
  auxiliary?: boolean;
  stated?: Stated;
  attributes?: JsonObject;

  /** A reader may still correct these: a late usage, an exit code, a rewind. It never adds or removes any. */
  readonly messages: Message[] = [];
  readonly compactions: PlacedCompaction[] = [];
  readonly links: { readonly at: At; readonly details: Link; readonly call?: Part }[] = [];
  readonly sideCalls: SideCall[] = [];
  readonly discrepancies: Discrepancy[] = [];
  readonly gaps = new Set<Loss>();
  /** For each message by its `seq`, the reply that it answers, if it is a result. */
  readonly answers: (Message | undefined)[] = [];
  /** How a person interrupted or steered the turn that was open just before the message with this `seq`. */
  readonly steering = new Map<number, Turn["steeringSignal"]>();

  readonly #host: ThreadHost;
  readonly #fragments = new Map<string, Message>();
  readonly #sideCallPlaces = new Map<string, number>();
  readonly #responses = new Responses();
  readonly #openCalls = new OpenCalls();

  constructor(
    host: ThreadHost,
    readonly id: string,
    public origin: Agent["origin"],
    readonly loc: Loc,
  ) {
    this.#host = host;
  }

  /** What a person asked. In a subagent it is the task from its parent, which no person wrote. */
  prompt(at: At, content: Content, { queued = false } = {}): Message {
    if (this.origin === "subagent") return this.injected(at, content, "task");
    if (queued) this.steering.set(this.messages.length, "queued-prompt");
    this.#startTurn();
    return this.#add(at, "user", "human", content);
  }

  /** What opens every request, wherever the log has it. It replaces an earlier one from here on. */
  systemPrompt(at: At, content: Content): Message {
    return this.#add(at, "system", "harness", content, "system-prompt");
  }

  /** A message in the system's role that was sent where it stands. */
  system(at: At, content: Content): Message {
    return this.#add(at, "system", "harness", content);
  }

  /** Text in the user's role that no person wrote as a prompt. With the purpose `task` it opens a turn. */
  injected(at: At, content: Content, purpose?: Message["purpose"]): Message {
    if (purpose === "interruption") this.interrupt();
    if (purpose === "task") this.#startTurn();
    return this.#add(at, "user", "harness", content, purpose);
  }

  /** A message in the assistant's role that no model wrote. It may hold calls that the harness made. */
  madeUp(at: At, content: Content, purpose?: Message["purpose"]): Message {
    if (purpose === "error") this.turnEnd = "error";
    return this.#add(at, "assistant", "harness", content, purpose);
  }

  /** One model call, or a fragment of one. */
  reply(at: At, reply: Reply): Message {
    const { key, parts = [] } = reply;
    const earlier = this.#responses.continued(reply);
    // What replaces a withdrawn reply may have its id.
    const continued = earlier?.abandoned && !at.abandoned ? undefined : earlier;
    let message = key === undefined ? continued : this.#fragments.get(key);
    if (!message) {
      message = this.#add(at, "assistant", "model");
      if (key !== undefined) this.#fragments.set(key, message);
      this.#responses.start(reply, message);
      this.turnEnd = undefined;
    }
    message.model = reply.model ?? message.model;
    message.effort = reply.effort ?? message.effort;
    message.usage = knownUsage(reply.usage) ?? message.usage;
    message.stopReason = stopReasonOf(reply.stopReason) ?? message.stopReason;
    message.durationMs = reply.durationMs ?? message.durationMs;
    message.attributes = reply.attributes ?? message.attributes;
    this.append(message, at, continued ? newBlocks(continued, parts) : parts);
    return message;
  }

  /** Adds blocks to a message that is already in the thread. */
  append(message: Message, at: At, blocks: readonly Block[]): void {
    blocks.forEach((block) => {
      if (block?.partType === "unknown") this.#host.noteUnknown(unknown(block.type, "block"), at.loc);
      else if (block) this.#addPart(message, block, at.loc);
    });
  }

  /** A tool's result. A non-zero `exitCode` marks it as an error, whatever the source's flag says. */
  result(at: At, result: Result): Part {
    const open = result.unpaired ? undefined : this.#openCalls.find(asName(result.callId), asName(result.toolName));
    const { content, others } = splitContent(result.content);
    const message = this.#add(at, "tool", "tool");
    this.#responses.results++;
    const part = this.#addPart(
      message,
      {
        partType: "tool_result",
        content,
        callId: open?.part.callId ?? asName(result.callId),
        toolName: open?.part.toolName ?? asName(result.toolName),
        truncated: result.truncated || undefined,
        inexact: result.inexact || undefined,
        sentAs: result.sentAs === content ? undefined : result.sentAs,
        durationMs: result.durationMs,
        attributes: result.attributes,
      },
      at.loc,
    );
    setOutcome(part, result);
    if (others) this.append(message, at, others);
    if (open) {
      open.answered = true;
      part.call = open.part.id;
      this.answers[message.seq] = open.reply;
    }
    return part;
  }

  /** The call that a result with this id, or with none, would answer now. */
  openCall(callId?: string): Part | undefined {
    return this.#openCalls.find(callId)?.part;
  }

  /** The latest call with this id, answered or not. */
  latestCall(callId: string): Part | undefined {
    return this.#openCalls.latest(callId);
  }

  /** A person stopped the turn. Where the source has a notice of that, add it with `injected` instead. */
  interrupt(): void {
    this.steering.set(this.messages.length, "interrupt");
    this.turnEnd = "interrupted";
  }

  compaction(at: At, details: Compaction): PlacedCompaction {
    const placed = { at, atSeq: this.messages.length, details };
    this.compactions.push(placed);
    if (details.summary) this.summary(at, details.summary);
    return placed;
  }

  /** Adds the summary of the latest compaction. If that already has one, a new compaction is recorded. */
  summary(at: At, content: Content): Message {
    const latest = this.compactions.at(-1);
    const placed = latest && !latest.summary ? latest : this.compaction(at, { semantics: "summary", medium: "inline" });
    placed.summary = this.injected(at, content, "summary");
    return placed.summary;
  }

  /** From here on the model is no longer sent these messages. A compaction that names what it kept needs none of this. */
  drop(messages: Iterable<Message>): void {
    for (const message of messages) message.droppedAt ??= this.messages.length;
  }

  /** From here on, or from `atSeq`, the model is sent `content` in place of this block, or nothing. */
  prune(part: Part, content: string | undefined, atSeq = this.messages.length): void {
    part.prunings = [...(part.prunings ?? []), { atSeq, content }];
  }

  link(at: At, details: Link): void {
    const call = typeof details.call === "string" ? this.latestCall(details.call) : details.call;
    this.links.push({ at, details, call });
  }

  /** A model call that left no reply here. It counts in the thread's usage, and replaces an earlier one with its `key`. */
  sideCall(at: At, purpose: SideCall["purpose"], usage: Usage | undefined, model?: string, key?: string): void {
    const known = knownUsage(usage);
    if (!known) return;
    const next = this.sideCalls.length;
    const place = key === undefined ? next : getOrCreate(this.#sideCallPlaces, key, () => next);
    const { timestamp, inherited, loc } = at;
    this.sideCalls[place] = { purpose, model, usage: known, timestamp, inherited: inherited || undefined, loc };
  }

  /** Records are missing just before `loc`. `evidence` says what shows that, in none of the input's words. */
  gap(loc: Loc, evidence: Wording): Loss {
    const message = {
      en: `records are missing before this one: ${evidence.en}`,
      zh: `这条记录之前有记录缺失：${evidence.zh}`,
    };
    const loss: Loss = { class: "Message", ...worded("message", message), loc };
    this.gaps.add(loss);
    return loss;
  }

  #startTurn(): void {
    this.turnEnd = undefined;
    this.#responses.prompts++;
  }

  #add(
    at: At,
    role: Message["role"],
    author: Message["author"],
    content?: Content,
    purpose?: Message["purpose"],
  ): Message {
    const seq = this.messages.length;
    const parts: Part[] = [];
    const message: Message = {
      id: `${this.id}.m${seq}`,
      role,
      seq,
      author,
      purpose,
      model: undefined,
      effort: undefined,
      usage: undefined,
      stopReason: undefined,
      timestamp: at.timestamp,
      durationMs: undefined,
      inherited: at.inherited || undefined,
      abandoned: at.abandoned || undefined,
      attributes: undefined,
      grade: undefined,
      loc: at.loc,
      parts,
    };
    this.messages.push(message);
    this.answers.push(undefined);
    if (content !== undefined) this.append(message, at, typeof content === "string" ? [text(content)] : content);
    return message;
  }

  #addPart(message: Message, draft: PartDraft, loc: Loc): Part {
    const part = toPart(draft, `${message.id}.p${message.parts.length}`, loc);
    message.parts.push(part);
    if (part.partType === "tool_use") {
      this.#openCalls.add(part, message);
      if (!this.#host.capabilities.callIds) part.callId ??= part.id;
    }
    return part;
  }
}
