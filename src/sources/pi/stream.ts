// The events of `--mode json` and `--mode rpc`. A message is read from `message_end` alone.
import { asName, asObject, isObject, type JsonObject, lookUp } from "../../base/json.js";
import { type Fate, MAPPED, noiseAmong, REPEATED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { Conversation } from "./conversation.js";
import { noteHeader, sessionsIn } from "./header.js";

const REPEATS = new Set<unknown>([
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
  "thinking_level_changed",
  "turn_start",
]);

function readEvent(conversation: Conversation, event: JsonObject, loc: Loc): Fate {
  const { type, result } = event;
  if (type === "message_end") return conversation.read(asObject(event.message), { loc });
  if (type === "session") {
    noteHeader(conversation.session, event);
    return MAPPED;
  }
  if ((type === "compaction_end" || type === "auto_compaction_end") && isObject(result)) {
    return conversation.compact(
      result,
      { loc },
      { trigger: type === "compaction_end" ? lookUp(TRIGGERS, event.reason) : "auto" },
    );
  }
  return REPEATS.has(type) ? REPEATED : otherFate(type);
}

export function* readStream(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  for (const { loc: start, records } of sessionsIn(recordsOf(file))) {
    const session = context.session(start);
    const conversation = new Conversation(session, session.main);
    const ended = new Set<string>();
    let running: Loc | undefined;
    session.read(records, (event, loc) => {
      if (event.type === "agent_start") running = loc;
      if (event.type === "agent_end") running = undefined;
      const { role, timestamp, toolCallId, responseId } = asObject(event.message);
      // Two prompts can be queued within one millisecond, so only what has an id is known to be a repeat.
      const id = event.type === "message_end" ? asName(toolCallId ?? responseId) : undefined;
      const identity = `${asName(role)} ${asName(timestamp)} ${id}`;
      if (id !== undefined && ended.has(identity)) return REPEATED;
      if (id !== undefined) ended.add(identity);
      return readEvent(conversation, event, loc);
    });
    if (running) session.lose(undefined, running, "the stream stops before its run has ended");
    yield session;
  }
}
