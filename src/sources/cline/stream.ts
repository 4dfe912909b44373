// The output of `cline --json`.
import { getOrCreate } from "../../base/collections.js";
import { asContent, asName, asNumber, asObject, asString, type JsonObject, lookUp } from "../../base/json.js";
import { type Fate, MAPPED, noiseAmong, unknown } from "../../builder/fate.js";
import { call, reasoning, text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Reply, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { STREAM_RECORD } from "./keys.js";
import { resultOf, totalsOf, usageOf } from "./outcomes.js";

const otherRecord = noiseAmong(["hook_event"]);
const otherEvent = noiseAmong(["content_update", "iteration_end"]);
const ENDS = { completed: "completed", aborted: "interrupted", error: "error", max_iterations: "limit" } as const;

class Events {
  #iteration = 0;
  /** Text ends before the reasoning that came first, so both wait here in the order in which they started. */
  readonly #said = new Map<unknown, string>();
  #at: At | undefined;

  constructor(readonly thread: Thread) {}

  add(at: At, event: JsonObject): Fate {
    const { type, contentType } = event;
    if (type === "content_start" || type === "content_end") {
      if (contentType === "tool") return this.#addTool(at, event);
      if (contentType !== "text" && contentType !== "reasoning") return unknown(contentType, "block");
      const piece = asString(event[contentType]) ?? "";
      this.#said.set(contentType, type === "content_end" ? piece : (this.#said.get(contentType) ?? "") + piece);
      this.#at ??= at;
    } else if (type === "usage") this.#reply(at, { usage: usageOf(event) });
    else if (type === "iteration_start") {
      this.flush();
      this.#iteration++;
    } else if (type === "error") {
      this.flush();
      this.thread.madeUp(at, [text(asContent(asObject(event.error).message ?? event.error))], "error");
    } else if (type === "done") {
      this.flush();
      this.thread.turnEnd = lookUp(ENDS, event.reason);
    } else return otherEvent(type);
    return MAPPED;
  }

  flush(): void {
    const parts = [...this.#said].map(([kind, content]) => (kind === "text" ? text(content) : reasoning(content)));
    if (this.#at) this.#reply(this.#at, { parts });
    this.#said.clear();
    this.#at = undefined;
  }

  #addTool(at: At, { type, toolCallId, toolName, input, output, error, durationMs }: JsonObject): Fate {
    this.flush();
    if (type === "content_start") this.#reply(at, { parts: [call(toolCallId, toolName, input)] });
    else {
      const result = resultOf(toolCallId, output ?? error, error ? true : undefined);
      this.thread.result(at, { ...result, durationMs: asNumber(durationMs) });
    }
    return MAPPED;
  }

  #reply(at: At, reply: Reply): void {
    this.thread.reply(at, { ...reply, key: String(this.#iteration) });
  }
}

function readRun(session: SessionBuilder, records: Iterable<InputRecord>): SessionBuilder {
  const { main } = session;
  const agents = new Map<unknown, Events>([[undefined, new Events(main)]]);
  let closed = false;
  session.read(
    records,
    (record, loc) => {
      if (record.type === "run_result") {
        closed = true;
        agents.get(undefined)?.flush();
        main.model = asName(asObject(record.model).id);
        main.statement = { loc, totals: totalsOf(record.usage) };
        main.turnEnd = lookUp(ENDS, record.finishReason);
        return MAPPED;
      }
      if (record.type !== "agent_event") return otherRecord(record.type);
      const event = asObject(record.event);
      const events = getOrCreate(agents, event.parentAgentId ? event.agentId : undefined, () => {
        const child = session.subagent(loc);
        main.link({ loc }, { child });
        return new Events(child);
      });
      return events.add({ loc, timestamp: fromIso(record.ts) }, event);
    },
    STREAM_RECORD,
  );
  for (const events of agents.values()) events.flush();
  for (const message of main.messages) if (message.author === "model") message.model = main.model;
  if (!closed)
    session.lose(undefined, session.loc, {
      en: "the stream ends before its `run_result`",
      zh: "输出流在 `run_result` 之前就结束了",
    });
  return session;
}

export function* readStream(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  let closed = 0;
  // A run ends at its result. One that was killed ends where another conversation begins.
  const openingOf = (record: JsonObject): string | undefined => {
    const { type, conversationId, parentAgentId } = asObject(record.event);
    if (record.type === "run_result") closed++;
    return type === "iteration_start" && !parentAgentId ? `${closed} ${conversationId}` : undefined;
  };
  for (const { loc, records } of splitSessions(recordsOf(file), openingOf))
    yield readRun(context.session(loc), records);
}
