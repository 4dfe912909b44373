// Reads the output of `codex exec --json`. A call is one item, which holds its result when it completes.
import { asArray, asContent, asName, asObject, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import { call, reasoning, text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At } from "../../builder/thread.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { outcomeOf } from "./outcomes.js";
import { codexUsage, Replies } from "./replies.js";

function invocationOf(type: unknown, item: JsonObject): { name: unknown; args: unknown; output?: unknown } | undefined {
  switch (type) {
    case "command_execution":
      return { name: type, args: { command: item.command }, output: item.aggregated_output };
    case "file_change":
      return { name: type, args: { changes: item.changes } };
    case "web_search":
      return { name: type, args: { query: item.query } };
    case "mcp_tool_call":
      return { name: item.tool, args: item.arguments, output: item.result ?? asObject(item.error).message };
    case "collab_tool_call":
      return { name: item.tool, args: { prompt: item.prompt }, output: item.agents_states };
    default:
      return undefined;
  }
}

class Stream {
  readonly #replies: Replies;
  /** Item ids start again in each run. */
  readonly #completed = new Set<string>();
  readonly #started = new Set<string>();

  constructor(readonly session: SessionBuilder) {
    this.#replies = new Replies(session.main);
  }

  record(record: JsonObject, at: At): Fate {
    const { main } = this.session;
    switch (record.type) {
      case "thread.started":
        this.session.id ??= asName(record.thread_id);
        this.#completed.clear();
        this.#started.clear();
        return MAPPED;
      case "turn.started":
        this.#replies.close();
        return MAPPED;
      case "turn.completed":
        // This is the thread's running total, also after a resume.
        main.statedUsage = codexUsage(record.usage) ?? main.statedUsage;
        main.turnEnd = "completed";
        return MAPPED;
      case "turn.failed":
        main.madeUp(at, asString(asObject(record.error).message) ?? "", "error");
        return MAPPED;
      case "error":
      case "item.updated":
        return noise(record.type);
      case "item.started":
      case "item.completed":
        return this.#item(at, asObject(record.item), record.type === "item.completed");
      default:
        return unknown(record.type);
    }
  }

  #item(at: At, item: JsonObject, done: boolean): Fate {
    const id = asName(item.id);
    const type = item.type ?? item.item_type;
    if (id === undefined) return MALFORMED;
    if (this.#completed.has(id)) return REPEATED;
    if (done) this.#completed.add(id);
    if (type === "error" || type === "todo_list") return noise(type);
    if (type === "reasoning" || type === "agent_message" || type === "assistant_message") {
      if (!done) return REPEATED;
      if (typeof item.text !== "string") return MALFORMED;
      this.#replies.add(at, [type === "reasoning" ? reasoning(item.text) : text(item.text)]);
      return MAPPED;
    }
    return this.#call(at, id, item, done);
  }

  #call(at: At, id: string, item: JsonObject, done: boolean): Fate {
    const type = item.type ?? item.item_type;
    const invoked = invocationOf(type, item);
    if (!invoked) return unknown(type);
    const { main } = this.session;
    // A search's query is known only at its end.
    if (type === "web_search" && !done) return REPEATED;
    if (!this.#started.has(id)) this.#replies.add(at, [call(id, invoked.name, invoked.args)]);
    this.#started.add(id);
    if (!done) return MAPPED;
    main.result(at, { callId: id, content: asContent(invoked.output), ...outcomeOf(item) });
    if (item.tool === "spawn_agent" && asArray(item.receiver_thread_ids).length > 0)
      main.link(at, { kind: "background", call: id });
    return MAPPED;
  }
}

export function* readStream(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  let stream: Stream | undefined;
  for (const record of recordsOf(file)) {
    const { type, thread_id: id } = asObject(record.value);
    if (type === "thread.started" && stream?.session.id !== undefined && stream.session.id !== id) {
      yield stream.session;
      stream = undefined;
    }
    const current = stream ?? new Stream(context.session(record.loc));
    current.session.read([record], (value, loc) => current.record(value, { loc }));
    stream = current;
  }
  if (stream) yield stream.session;
}
