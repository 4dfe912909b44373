// The output of `claude -p --output-format stream-json`, and of the agents that copy its shape.
import { getOrCreate } from "../../base/collections.js";
import { asArray, asCount, asName, asObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong, REPEATED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Part } from "../../model/metamodel.js";
import { addUsage, knownUsage } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { anthropicUsage } from "../shared/anthropic.js";
import { triggerOf } from "../shared/trigger.js";
import { readAssistant, readUser, unknownRole } from "./messages.js";

/** Where the writers of this stream differ. */
export interface StreamDialect {
  /** The keys of the `init` line that name the writer. One of them is required. */
  readonly versionKey: string;
  readonly permissionKey: string;
  /** The names that calls use for tools that `init` lists under another. */
  readonly aliases?: ReadonlyMap<unknown, string>;
  /** Each line of a reply has an id of its own, and only the last has usage. */
  readonly splitsReplies?: boolean;
  replyUsage(usage: unknown): Usage;
  /** What a `result` line adds to the main thread's own total. */
  runUsage?(usage: unknown): Usage;
  failureOf?(content: string): Part["failure"];
}

export const CLAUDE_STREAM: StreamDialect = {
  versionKey: "claude_code_version",
  permissionKey: "permissionMode",
  aliases: new Map([["Task", "Agent"]]),
  // A line's output count is the one from the start of its reply. The true one is in the result.
  replyUsage: (usage) => ({ ...anthropicUsage(usage), outputTokens: undefined, reasoningTokens: undefined }),
  runUsage: anthropicUsage,
};

export function isInitOf({ versionKey, permissionKey }: StreamDialect, record: JsonObject): boolean {
  return record.subtype === "init" && "session_id" in record && (versionKey in record || permissionKey in record);
}

const otherFate = noiseAmong([
  "auth_status",
  "rate_limit_event",
  "tool_progress",
  "tool_use_summary",
  "prompt_suggestion",
  ...[
    "api_retry",
    "files_persisted",
    "hook_progress",
    "hook_response",
    "hook_started",
    "session_state_changed",
    "status",
    "task_notification",
    "task_progress",
    "task_updated",
    "thinking_tokens",
  ].map((subtype) => `system/${subtype}`),
]);

class Stream {
  readonly #session: SessionBuilder;
  /** By the id of the call that started them. */
  readonly #subagents = new Map<string, Thread>();
  readonly #background = new Set<unknown>();
  readonly #seen = new Set<unknown>();
  readonly #dialect: StreamDialect;
  /** The id of the first line of each split reply that has not ended. */
  readonly #openReplies = new Map<Thread, unknown>();

  constructor(session: SessionBuilder, dialect: StreamDialect) {
    this.#dialect = dialect;
    this.#session = session;
  }

  read(record: JsonObject, at: At): Fate {
    if (record.type === "stream_event" || this.#seen.has(record.uuid)) return REPEATED;
    if (record.uuid !== undefined) this.#seen.add(record.uuid);
    // These keys are what tells the stream from other logs of Anthropic messages.
    if ((record.type === "user" || record.type === "assistant") && record.session_id === undefined) return MALFORMED;
    this.#session.id ??= asName(record.session_id);
    const roleFate = unknownRole(record);
    if (roleFate) return roleFate;
    switch (record.type) {
      case "assistant":
        return this.#assistant(this.#threadOf(record, at), record, at);
      case "user":
        return this.#user(this.#threadOf(record, at), record, at);
      case "system":
        return this.#system(record, at);
      case "result":
        return this.#result(record);
      default:
        return otherFate(record.type);
    }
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
    for (const result of read?.results ?? [])
      if (result.isError) result.failure = this.#dialect.failureOf?.(result.content ?? "") ?? result.failure;
    return read ? MAPPED : MALFORMED;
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
      (parent ?? main).link(at, { call, child, kind: this.#background.has(call) ? "background" : "foreground" });
      return child;
    });
  }

  #system(record: JsonObject, at: At): Fate {
    const session = this.#session;
    switch (record.subtype) {
      case "init":
        if (!isInitOf(this.#dialect, record)) return MALFORMED;
        session.producerVersion = asName(record[this.#dialect.versionKey]);
        session.facts.cwd ??= asName(record.cwd);
        session.main.model ??= asName(record.model);
        for (const name of asArray(record.tools)) session.declareTool(at.loc, name);
        for (const name of asArray(record.tools)) session.declareTool(at.loc, this.#dialect.aliases?.get(name));
        return MAPPED;
      case "task_started":
        if (record.is_backgrounded === true) this.#background.add(record.tool_use_id);
        return MAPPED;
      case "compact_boundary": {
        const { trigger, pre_tokens: before } = asObject(record.compact_metadata);

        session.main.compaction(at, {
          semantics: "summary",
          medium: "inline",
          trigger: triggerOf(trigger),
          tokensBefore: asCount(before),
        });
        return MAPPED;
      }
      default:
        return otherFate(`system/${asName(record.subtype)}`);
    }
  }

  #result({ usage, subtype, is_error: isError }: JsonObject): Fate {
    const { main } = this.#session;
    this.#openReplies.clear();
    main.statedUsage = addUsage(main.statedUsage, this.#dialect.runUsage?.(usage));
    if (String(subtype).startsWith("error_max")) main.turnEnd = "limit";
    else main.turnEnd = isError === true || subtype !== "success" ? "error" : "completed";
    return MAPPED;
  }
}

/** Runs that were appended to one file are one session as long as they have one id. */
export function* readStream(
  file: InputFile,
  context: ReadContext,
  dialect = CLAUDE_STREAM,
): Generator<SessionBuilder, void> {
  let session = context.session(firstLineOf(file));
  let stream = new Stream(session, dialect);
  for (const record of recordsOf(file)) {
    const { subtype, session_id: id } = asObject(record.value);
    if (subtype === "init" && session.id !== undefined && id !== session.id) {
      yield session;
      session = context.session(record.loc);
      stream = new Stream(session, dialect);
    }
    session.read([record], (value, loc) => stream.read(value, { loc, timestamp: fromIso(value.timestamp) }));
  }
  yield session;
}
