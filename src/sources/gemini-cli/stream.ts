// The output of `gemini -o stream-json`.
import { asCount, asName, asObject, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import { call, text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import { byModel, type Total } from "../../builder/usage/totals.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { geminiFailure } from "../shared/gemini.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { readUsage } from "../shared/usage.js";
import { STREAM_KEYS } from "./keys.js";
import { Repeats } from "./repeats.js";

/** Reasoning tokens are counted only in `total_tokens`. */
function totalsIn(stats: JsonObject): Total[] {
  const models = Object.entries(asObject(stats.models));
  return (models.length > 0 ? models : [[undefined, stats] as const]).map(([model, counts]) => {
    const usage = readUsage(counts);
    const rest = asCount(Number(asObject(counts).total_tokens) - Number(usage.inputTokens));
    return { model, usage: { ...usage, outputTokens: rest ?? usage.outputTokens } };
  });
}

/** Consecutive lines from the model are one reply. */
function replyKey({ messages }: Thread): string {
  return String(messages.at(-1)?.author === "model" ? messages.length - 1 : messages.length);
}

function readMessage(main: Thread, { role, content }: JsonObject, at: At): Fate {
  if (typeof content !== "string" || (role !== "user" && role !== "assistant")) return MALFORMED;
  const open = main.messages.at(-1)?.author === "model" ? main.messages.at(-1)?.parts.at(-1) : undefined;
  if (role === "user") main.prompt(at, content);
  else if (open?.partType === "text") open.content += content;
  else main.reply(at, { key: replyKey(main), parts: [text(content)] });
  return MAPPED;
}

function readLine(session: SessionBuilder, record: JsonObject, at: At): Fate {
  const { main } = session;
  const error = asObject(record.error);
  switch (record.type) {
    case "init":
      session.id = asName(record.session_id);
      main.model ??= asName(record.model);
      return MAPPED;
    case "message":
      return readMessage(main, record, at);
    case "tool_use":
      if (record.tool_name === undefined) return MALFORMED;
      main.reply(at, { key: replyKey(main), parts: [call(record.tool_id, record.tool_name, record.parameters)] });
      return MAPPED;
    case "tool_result": {
      if (record.tool_id === undefined) return MALFORMED;
      const isError = record.status === "error";
      const content = isError ? asString(error.message ?? record.output) : asString(record.output);
      main.result(at, {
        callId: record.tool_id,
        content,
        isError,
        // The stream has what the screen showed, which is often nothing.
        inexact: true,
        failure: isError ? geminiFailure(content ?? "") : undefined,
      });
      return MAPPED;
    }
    case "error":
      if (record.severity === "warning") return noise("warning");
      main.madeUp(at, [text(record.message)], "error");
      return MAPPED;
    case "result": {
      const totals = byModel([...(main.statement?.totals ?? []), ...totalsIn(asObject(record.stats))]);
      main.statement = { loc: at.loc, totals, scope: "session", seq: main.messages.length };
      if (error.message !== undefined) main.madeUp(at, [text(error.message)], "error");
      main.turnEnd = record.status === "success" ? "completed" : "error";
      return MAPPED;
    }
    default:
      return unknown(record.type);
  }
}

const openingOf = ({ type, session_id: id }: JsonObject): unknown => (type === "init" ? id : undefined);

/** Runs that were appended to one file are one session as long as they have one id. */
export function* readStream(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  for (const { loc, records } of splitSessions(recordsOf(file), openingOf)) {
    const session = context.session(loc);
    session.main.awaitsEnd = true;
    const repeats = new Repeats();
    const read = (record: JsonObject, at: Loc): Fate =>
      repeats.isRepeat(record, record.type === "init" ? record.timestamp : undefined)
        ? REPEATED
        : readLine(session, record, { loc: at, timestamp: fromIso(record.timestamp) });
    session.read(records, read, STREAM_KEYS);
    if (session.id === undefined)
      session.main.gap(loc, { en: "the stream lacks the `init` line that opens it", zh: "输出流缺少开头的 `init` 行" });
    yield session;
  }
}
