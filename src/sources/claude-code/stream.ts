// The output of `claude -p --output-format stream-json`, and of the agents that copy its shape.
import { getOrCreate, unlessEmpty } from "../../base/collections.js";
import { asArray, asCount, asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED } from "../../builder/fate.js";
import { text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, PlacedCompaction, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import type { Message, Part } from "../../model/metamodel.js";
import { knownUsage } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { anthropicUsage } from "../shared/anthropic.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { triggerOf } from "../shared/trigger.js";
import { isDelegation } from "./chain.js";
import { placeSummaries, preservedIn, withdrawBareThoughts } from "./context.js";
import { STREAM_KEYS } from "./keys.js";
import { readAssistant, readUser, unknownRole } from "./messages.js";
import { streamNoise } from "./noise.js";
import { Results, type ResultUsage } from "./results.js";

/** Where the writers of this stream differ. */
export interface StreamDialect {
  /** The keys of the `init` line that name the writer. One of them is required. */
  readonly versionKey: string;
  readonly permissionKey: string;
  /** The names that calls use for tools that `init` lists under another. */
  readonly aliases?: ReadonlyMap<unknown, string>;
  /** Each line of a reply has an id of its own, and only the last has usage. */
  readonly splitsReplies?: boolean;
  /** The subtypes of `system` lines that hold nothing for the model, and that Claude Code lacks. */
  readonly notices?: readonly string[];
  replyUsage(usage: unknown): Usage;
  readonly result: ResultUsage;
  failureOf?(content: string): Part["failure"];
}

export const CLAUDE_STREAM: StreamDialect = {
  versionKey: "claude_code_version",
  permissionKey: "permissionMode",
  aliases: new Map([["Task", "Agent"]]),
  // A line's output count is the one from the start of its reply. The true one is in the result.
  replyUsage: (usage) => ({ ...anthropicUsage(usage), outputTokens: undefined, reasoningTokens: undefined }),
  result: { isRunning: false, usage: anthropicUsage },
};

export function isInitOf({ versionKey, permissionKey }: StreamDialect, record: JsonObject): boolean {
  return record.subtype === "init" && "session_id" in record && (versionKey in record || permissionKey in record);
}

class Stream {
  readonly #session: SessionBuilder;
  /** By the id of the call that started them. */
  readonly #subagents = new Map<string, Thread>();
  readonly #background = new Set<unknown>();
  /** The messages that each line went into, by its uuid. */
  readonly #lines = new Map<unknown, readonly Message[]>();
  /** The calls that were denied, and the failed results, by the call's id. Either may come first. */
  readonly #denied = new Set<unknown>();
  readonly #failed = new Map<unknown, Part>();
  /** The successful starts of subagents. */
  readonly #spawns: { thread: Thread; at: At; call: string }[] = [];
  readonly #dialect: StreamDialect;
  /** The id of the first line of each split reply that has not ended. */
  readonly #openReplies = new Map<Thread, unknown>();
  readonly #results: Results;
  readonly #keepsFirst = new Set<PlacedCompaction>();
  #reset: At | undefined;
  #hasInit = false;

  constructor(session: SessionBuilder, dialect: StreamDialect) {
    this.#dialect = dialect;
    this.#session = session;
    this.#results = new Results(session.main, dialect.result);
  }

  read(record: JsonObject, at: At): Fate {
    if (record.type === "stream_event" || this.#lines.has(record.uuid)) return REPEATED;
    if (record.uuid !== undefined) this.#lines.set(record.uuid, []);
    // These keys are what tells the stream from other logs of Anthropic messages.
    if ((record.type === "user" || record.type === "assistant") && record.session_id === undefined) return MALFORMED;
    this.#session.id ??= asName(record.session_id);
    const roleFate = unknownRole(record);
    if (roleFate) return roleFate;
    this.#withdraw(record.supersedes ?? record.retracted_message_uuids);
    switch (record.type) {
      case "assistant":
      case "user":
        return this.#message(record, at);
      case "system":
        return this.#system(record, at);
      case "result":
        return this.#result(record, at);
      case "conversation_reset":
        this.#reset = at;
        return MAPPED;
      default:
        return streamNoise(record.type);
    }
  }

  finish(): void {
    const session = this.#session;
    if (!this.#hasInit)
      session.main.gap(session.loc, {
        en: "the stream lacks the `init` line that opens it",
        zh: "输出流缺少开头的 `init` 行",
      });
    session.main.awaitsEnd = true;
    placeSummaries(session.main, this.#keepsFirst);
    withdrawBareThoughts(session.main, session.producerVersion);
    for (const [callId, result] of this.#failed)
      if (result.failure === "failed" && this.#denied.has(callId)) result.failure = "refused";
    // The stream need not show a subagent's lines.
    for (const { thread, at, call } of this.#spawns) if (!this.#subagents.has(call)) this.#link(thread, at, call);
  }

  #withdraw(uuids: unknown): void {
    for (const uuid of asArray(uuids)) for (const message of this.#lines.get(uuid) ?? []) message.abandoned = true;
  }

  #message(record: JsonObject, at: At): Fate {
    // A reset that leads to another session id is only the end of this session.
    if (this.#reset) this.#session.main.compaction(this.#reset, { semantics: "reset", medium: "inline" });
    this.#reset = undefined;
    const thread = this.#threadOf(record, at);
    const before = thread.messages.length;
    const fate = record.type === "user" ? this.#user(thread, record, at) : this.#assistant(thread, record, at);
    // A line that added no message went on with the latest reply.
    const added = thread.messages.slice(before);
    const reply = added.length === 0 && fate === MAPPED && thread.messages.findLast(({ author }) => author === "model");
    if (record.uuid !== undefined) this.#lines.set(record.uuid, reply ? [reply] : added);
    return fate;
  }

  #assistant(thread: Thread, record: JsonObject, at: At): Fate {
    const message = asObject(record.message);
    const usage = this.#dialect.replyUsage(message.usage);
    if (!this.#dialect.splitsReplies) return readAssistant(thread, at, record, usage);
    const id = getOrCreate(this.#openReplies, thread, () => message.id);
    if (knownUsage(usage)) this.#openReplies.delete(thread);
    return readAssistant(thread, at, { ...record, message: { ...message, id } }, usage);
  }

  #user(thread: Thread, record: JsonObject, at: At): Fate {
    this.#openReplies.delete(thread);
    const read = readUser(thread, at, record);
    for (const result of read?.results ?? []) {
      if (result.isError) {
        result.failure = this.#dialect.failureOf?.(result.content ?? "") ?? result.failure;
        this.#failed.set(result.callId, result);
      } else if (isDelegation(result) && result.callId) this.#spawns.push({ thread, at, call: result.callId });
    }
    return read ? MAPPED : MALFORMED;
  }

  #link(parent: Thread, at: At, call: string, child?: Thread): void {
    parent.link(at, { call, child, kind: this.#background.has(call) ? "background" : "foreground" });
  }

  #threadOf(record: JsonObject, at: At): Thread {
    const call = asName(record.parent_tool_use_id);
    const { main } = this.#session;
    if (call === undefined) return main;
    return getOrCreate(this.#subagents, call, () => {
      const parent = main.latestCall(call)
        ? main
        : [...this.#subagents.values()].findLast((thread) => thread.latestCall(call));
      const child = this.#session.subagent(at.loc);
      child.name = asName(record.subagent_type);
      this.#link(parent ?? main, at, call, child);
      return child;
    });
  }

  #system(record: JsonObject, at: At): Fate {
    const session = this.#session;
    switch (record.subtype) {
      case "init":
        if (!isInitOf(this.#dialect, record)) return MALFORMED;
        this.#hasInit = true;
        this.#results.restart();
        session.id = asName(record.session_id);
        session.producerVersion = asName(record[this.#dialect.versionKey]);
        session.facts.cwd ??= asName(record.cwd);
        session.main.model ??= asName(record.model);
        for (const name of asArray(record.tools)) session.declareTool(at.loc, name);
        for (const name of asArray(record.tools)) session.declareTool(at.loc, this.#dialect.aliases?.get(name));
        return MAPPED;
      case "task_started":
        if (record.is_backgrounded === true) this.#background.add(record.tool_use_id);
        return MAPPED;
      case "permission_denied":
        this.#denied.add(record.tool_use_id);
        return MAPPED;
      case "local_command_output":
        session.main.injected(at, [text(record.content)], "command");
        return MAPPED;
      case "compact_boundary": {
        const metadata = asObject(record.compact_metadata);
        const { trigger, pre_tokens: before, post_tokens: after } = metadata;
        const { uuids, anchor } = preservedIn(metadata, () => [...this.#lines.keys()]);
        const kept = new Set(asArray(uuids).flatMap((uuid) => this.#lines.get(uuid) ?? []));
        const placed = session.main.compaction(at, {
          semantics: "summary",
          medium: "inline",
          trigger: triggerOf(trigger),
          tokensBefore: asCount(before),
          tokensAfter: asCount(after),
          // The lines of subagents stand among those of the main thread.
          kept: unlessEmpty([...kept].filter((message) => session.main.messages[message.seq] === message)),
        });
        if (anchor !== undefined && anchor === record.uuid) this.#keepsFirst.add(placed);
        return MAPPED;
      }
      default: {
        const type = `system/${asName(record.subtype)}`;
        return this.#dialect.notices?.includes(String(record.subtype)) ? noise(type) : streamNoise(type);
      }
    }
  }

  #result(record: JsonObject, at: At): Fate {
    const { subtype, is_error: isError, permission_denials: denials } = record;
    const { main } = this.#session;
    this.#openReplies.clear();
    for (const { tool_use_id: callId } of asObjects(denials)) this.#denied.add(callId);
    this.#results.add(record, at);
    if (String(subtype).startsWith("error_max")) main.turnEnd = "limit";
    else main.turnEnd = isError === true || subtype !== "success" ? "error" : "completed";
    return MAPPED;
  }
}

function openingOf({ type, subtype, session_id: id, parent_tool_use_id: call }: JsonObject): string | undefined {
  return subtype === "init" || (type === "assistant" && call === null) ? asName(id) : undefined;
}

/** Runs that were appended to one file are one session as long as they have one id. */
export function* readStream(
  file: InputFile,
  context: ReadContext,
  dialect = CLAUDE_STREAM,
): Generator<SessionBuilder, void> {
  for (const { loc, records } of splitSessions(recordsOf(file), openingOf)) {
    const session = context.session(loc);
    const stream = new Stream(session, dialect);
    session.read(
      records,
      (record, at) => stream.read(record, { loc: at, timestamp: fromIso(record.timestamp) }),
      STREAM_KEYS,
    );
    stream.finish();
    yield session;
  }
}
