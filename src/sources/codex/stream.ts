// Reads the output of `codex exec --json`. A call is one item, which holds its result when it completes.
// Items are made for the screen: they have neither the arguments that the model wrote nor the output that it was sent.
import { asArray, asContent, asName, asObject, asString, isObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import { call, reasoning, text } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At } from "../../builder/thread.js";
import { RunningTotals } from "../../builder/usage/totals.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { digestOf, splitSessions } from "../shared/joined-sessions.js";
import { mcpBlock } from "../shared/mcp.js";
import { instanceIn } from "../shared/scores.js";
import { STREAM_KEYS } from "./keys.js";
import { outcomeOf } from "./outcomes.js";
import { codexUsage, Replies } from "./replies.js";

const isStart = ({ type }: JsonObject): boolean => type === "thread.started";

interface Invocation extends Partial<Pick<Result, "content" | "attributes">> {
  readonly name: unknown;
  readonly args: unknown;
}

/** A server that gives structured content should say the same in text, and not all do. */
function mcpOutput({ result, error }: JsonObject): Pick<Result, "content" | "attributes"> {
  if (!isObject(result)) return { content: asContent(result ?? asObject(error).message) };
  const { content, structured_content } = result;
  const blocks = asArray(content).map(asObject).map(mcpBlock);
  if (!blocks.some((block) => block?.partType === "text"))
    return { content: [text(asContent(structured_content)), ...blocks] };
  return { content: blocks, attributes: structured_content ? { structured_content } : undefined };
}

function invocationOf(type: unknown, item: JsonObject): Invocation | undefined {
  switch (type) {
    case "command_execution":
      return { name: type, args: { command: item.command }, content: asContent(item.aggregated_output) };
    case "file_change":
      return { name: type, args: { changes: item.changes } };
    case "web_search":
      return { name: type, args: { query: item.query }, content: asContent(item.results) };
    case "mcp_tool_call":
      return { name: item.tool, args: item.arguments, ...mcpOutput(item) };
    case "collab_tool_call":
      return { name: item.tool, args: { prompt: item.prompt }, content: asContent(item.agents_states) };
    default:
      return undefined;
  }
}

class Stream {
  readonly #totals = new RunningTotals();
  readonly #replies: Replies;
  /** Item ids start again in each run. */
  readonly #completed = new Set<string>();
  readonly #started = new Set<string>();
  #hasBegun = false;

  constructor(readonly session: SessionBuilder) {
    this.#replies = new Replies(session.main);
    session.main.awaitsEnd = true;
  }

  record(record: JsonObject, at: At): Fate {
    const { main } = this.session;
    if (!this.#hasBegun && record.item)
      main.gap(at.loc, { en: "an item comes before any `thread.started`", zh: "有条目出现在 `thread.started` 之前" });
    this.#hasBegun ||= isStart(record) || Boolean(record.item);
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
        main.statement = {
          loc: at.loc,
          totals: this.#totals.note([{ usage: codexUsage(record.usage) }]),
          seq: main.messages.length,
        };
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
    if (!this.#started.has(id))
      this.#replies.add(at, [
        call(id, invoked.name, invoked.args, { inexact: true, byProvider: type === "web_search" || undefined }),
      ]);
    this.#started.add(id);
    if (!done) return MAPPED;
    main.result(at, {
      callId: id,
      content: invoked.content,
      inexact: true,
      attributes: invoked.attributes,
      ...outcomeOf(item),
    });
    if (item.tool === "spawn_agent" && asArray(item.receiver_thread_ids).length > 0)
      main.link(at, { kind: "background", call: id });
    return MAPPED;
  }
}

/**
 * A resume adds a run to its thread. One that equals an earlier run in every item and in the running total of tokens
 * is that run again. Runs without items may really fail alike.
 */
function readThread(session: SessionBuilder, records: Iterable<InputRecord>): void {
  const stream = new Stream(session);
  const earlier = new Set<string>();
  for (const split of splitSessions(records, (record) => (isStart(record) ? record : undefined))) {
    const run = [...split.records];
    const digest = digestOf(run);
    const isRepeat = earlier.has(digest) && run.some(({ value }) => asObject(value).item);
    earlier.add(digest);
    session.read(run, (event, loc) => (isRepeat ? REPEATED : stream.record(event, { loc })), STREAM_KEYS);
  }
}

export function* readStream(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  const threadOf = (record: JsonObject): unknown => (isStart(record) ? record.thread_id : undefined);
  for (const { loc, records } of splitSessions(recordsOf(file), threadOf)) {
    const session = context.session(loc);
    readThread(session, records);
    session.facts.task = instanceIn(file);
    yield session;
  }
}
