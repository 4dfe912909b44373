// The events of `--mode json` and `--mode rpc`. A message is read from `message_end` alone.

import { asObject, isObject, type JsonObject, lookUp, toJson } from "../../base/json.js";
import { type Fate, MAPPED, noise, noiseAmong, REPEATED } from "../../builder/fate.js";
import { markInexact } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Compaction } from "../../builder/thread.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { Conversation } from "./conversation.js";
import { EntryReader } from "./entries.js";
import { noteHeader, sessionsIn } from "./header.js";

const REPEATS = new Set<unknown>([
  "bash_execution_update",
  "message_start",
  "message_update",
  "tool_execution_start",
  "tool_execution_update",
  "tool_execution_end",
  "turn_end",
  "agent_end",
]);
const TRIGGERS = { manual: "manual", threshold: "auto", overflow: "auto" } as const;

const otherFate = noiseAmong([
  "agent_settled",
  "agent_start",
  "auto_compaction_start",
  "auto_retry_end",
  "auto_retry_start",
  "compaction_start",
  "auto_compaction_end",
  "compaction_end",
  "extension_error",
  "extension_ui_request",
  "queue_update",
  "response",
  "session_info_changed",
  "summarization_retry_attempt_start",
  "summarization_retry_finished",
  "summarization_retry_scheduled",
  "thinking_level_changed",
  "turn_start",
]);

/** After one of these commands the events are another session's, and no header says so. */
const SWITCHES = new Set<unknown>(["new_session", "switch_session", "fork", "clone"]);

class Stream {
  /** The start of the run that has not ended. */
  running: Loc | undefined;
  readonly #conversation: Conversation;
  readonly #entries: EntryReader;
  /** The run in which each event with content first came. */
  readonly #firstRuns = new Map<string, number>();
  #runs = 0;

  constructor(session: SessionBuilder) {
    this.#conversation = new Conversation(session, session.main);
    this.#entries = new EntryReader(this.#conversation);
  }

  read(event: JsonObject, loc: Loc): Fate {
    const { type, result } = event;
    const conversation = this.#conversation;
    if (type === "agent_start" || type === "session") this.#runs++;
    if (type === "agent_start") this.running = loc;
    if (type === "agent_end") this.running = undefined;
    if (type === "session") {
      noteHeader(conversation.session, event);
      return MAPPED;
    }
    if (type === "message_end")
      return this.#isRepeat(event) ? REPEATED : conversation.read(asObject(event.message), { loc });
    if ((type === "compaction_end" || type === "auto_compaction_end") && isObject(result)) {
      const trigger = type === "compaction_end" ? lookUp(TRIGGERS, event.reason) : "auto";
      return this.#isRepeat(event) ? REPEATED : this.#compact(result, loc, trigger);
    }
    if (type === "entry_appended") return this.#entry(asObject(event.entry), loc);
    if (type === "response" && event.success === true) return this.#response(event, loc);
    return REPEATS.has(type) ? REPEATED : otherFate(type);
  }

  /** Two equal prompts can be queued within one millisecond, so inside a run only what has an id is a repeat. */
  #isRepeat(event: JsonObject): boolean {
    const key = toJson(event);
    const firstRun = this.#firstRuns.get(key);
    if (firstRun === undefined) this.#firstRuns.set(key, this.#runs);
    const { toolCallId, responseId } = asObject(event.message);
    return firstRun !== undefined && (firstRun !== this.#runs || (toolCallId ?? responseId) !== undefined);
  }

  /** The stream has no ids, so it cannot say which messages were sent after the summary. */
  #compact(result: JsonObject, loc: Loc, trigger: Compaction["trigger"]): Fate {
    const fate = this.#conversation.compact(result, { loc }, { trigger });
    const summary = fate === MAPPED ? this.#conversation.thread.compactions.at(-1)?.summary : undefined;
    markInexact(summary);
    return fate;
  }

  /** An entry that has no event of its own. The ids that it names are not in the stream. */
  #entry(entry: JsonObject, loc: Loc): Fate {
    if (entry.type === "message") return REPEATED;
    if (entry.type === "context_edit") this.#edit(entry, loc);
    return this.#entries.read({ ...entry, parentId: undefined }, loc);
  }

  /** Only the removal of a reply that failed, or overflowed the context, can be tied to its message. */
  #edit({ replacement }: JsonObject, loc: Loc): void {
    const { session, thread } = this.#conversation;
    const last = replacement === null ? thread.messages.at(-1) : undefined;
    if (last?.stopReason === "error") last.abandoned = true;
    else if (last?.stopReason === "limit") last.sent = false;
    else if (last?.purpose !== "error")
      session.lose("Message", loc, {
        en: "the stream does not say which message was edited here; bring the transcript",
        zh: "输出流没有说明此处编辑的是哪条消息；请提供会话记录文件",
      });
  }

  /** The answer to a client's command. That to `bash` has the output, which enters the context, and not the command. */
  #response({ command, data }: JsonObject, loc: Loc): Fate {
    const { session, thread } = this.#conversation;
    const { output, exitCode, cancelled } = asObject(data);
    if (command === "bash")
      return this.#conversation.read({ role: "bashExecution", command: "", output, exitCode, cancelled }, { loc });
    if (SWITCHES.has(command) && cancelled !== true && thread.messages.length > 0)
      session.lose(undefined, loc, {
        en: "the client moved to another session here; bring the transcripts",
        zh: "客户端在此处切换到了另一个会话；请提供各会话的记录文件",
      });
    return noise("response");
  }
}

export function* readStream(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  for (const { loc: start, records } of sessionsIn(recordsOf(file))) {
    const session = context.session(start);
    const stream = new Stream(session);
    session.read(records, (event, loc) => stream.read(event, loc));
    if (stream.running)
      session.lose(undefined, stream.running, {
        en: "the stream stops before its run has ended",
        zh: "输出流在运行结束前就中止了",
      });
    yield session;
  }
}
