// `/export json` and `/export jsonl`: what the screen showed, with a call and its result in one record.
import {
  asContent,
  asCount,
  asName,
  asNumber,
  asObject,
  asObjects,
  asString,
  type JsonObject,
} from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong } from "../../builder/fate.js";
import { call, reasoning, text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { itemsOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { geminiBlock, geminiFailure, geminiParts, geminiText, geminiUsage } from "../shared/gemini.js";
import { splitSessions } from "../shared/joined-sessions.js";

const otherFate = noiseAmong(["system"]);

const NAMES_BY_TITLE = new Map([
  ["ReadFile", "read_file"],
  ["WriteFile", "write_file"],
  ["Edit", "edit"],
  ["Shell", "run_shell_command"],
  ["Glob", "glob"],
  ["Grep", "grep_search"],
  ["ListFiles", "list_directory"],
  ["WebFetch", "web_fetch"],
  ["TodoWrite", "todo_write"],
  ["Agent", "agent"],
]);

/** Each call is a reply of its own unless text precedes it: the export does not say which were made together. */
function readCall(thread: Thread, key: string, toolCall: JsonObject, at: At): void {
  const { toolCallId: callId, status } = toolCall;
  const title = asString(toolCall.title)?.split(":", 1)[0] ?? "";
  thread.reply(at, { key, parts: [call(callId, NAMES_BY_TITLE.get(title) ?? title, toolCall.rawInput)] });
  if (status !== "completed" && status !== "failed") return;
  const shown = asObjects(toolCall.content).map((item) => asString(asObject(item.content).text) ?? asContent(item));
  thread.result(at, {
    callId,
    content: shown.map(text),
    inexact: true,
    isError: status === "failed",
    failure: status === "failed" ? geminiFailure(shown[0] ?? "") : undefined,
    exitCode: asNumber(asObject(toolCall.rawOutput).exitCode),
  });
}

const isHeader = (record: JsonObject): boolean => record.type === "session_metadata" || Array.isArray(record.messages);

function readOne(session: SessionBuilder, records: Iterable<InputRecord>): void {
  const { main } = session;
  let reply = 0;
  const read = (record: JsonObject, loc: Loc): Fate => {
    if (isHeader(record)) {
      const metadata = asObject(record.metadata ?? record);
      session.id = asName(record.sessionId);
      session.facts.startedAt = fromIso(record.startTime);
      session.facts.cwd = asName(metadata.cwd);
      main.model = asName(metadata.model);
      main.statement = { loc, totals: [], totalTokens: asCount(metadata.totalTokens) };
      session.lose("Message", loc, {
        en: "an export keeps only some usage, and results as they were shown; bring the session's .jsonl file",
        zh: "导出文件只保留部分用量，工具结果也只是界面上显示的样子；请提供该会话的 .jsonl 文件",
      });
      session.read(itemsOf(record.messages, loc, "messages"), read);
      return MAPPED;
    }
    const at = { loc, timestamp: fromIso(record.timestamp) };
    if (record.type === "tool_call") {
      if (asObject(record.toolCall).toolCallId === undefined) return MALFORMED;
      readCall(main, String(reply++), asObject(record.toolCall), at);
      return MAPPED;
    }
    if (record.type !== "user" && record.type !== "assistant") return otherFate(record.type);
    const message = asObject(record.message);
    if (!Array.isArray(message.parts)) return MALFORMED;
    const parts = geminiParts(message.parts);
    if (record.type === "user") {
      reply++;
      main.prompt(at, parts.map(geminiBlock));
    } else {
      const blocks = message.role === "thinking" ? [reasoning(geminiText(parts))] : parts.map(geminiBlock);
      main.reply(at, {
        key: String(reply),
        parts: blocks,
        model: asName(record.model),
        usage: geminiUsage(record.usageMetadata),
      });
    }
    return MAPPED;
  };
  session.read(records, read);
}

export function* readExport(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  // Each export holds its session from the start, so two of one session are two copies.
  for (const { loc, records } of splitSessions(recordsOf(file), (record) => (isHeader(record) ? record : undefined))) {
    const session = context.session(loc);
    readOne(session, records);
    yield session;
  }
}
