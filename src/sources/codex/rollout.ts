// Reads a rollout, with or without envelopes, and the rollouts of its subagents.
import { asName, asObject, asString, isObject, type JsonObject, unwrapJson } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { Conversation } from "./conversation.js";
import { Events } from "./events.js";
import { isBareHeader, parentOf, spawnOf } from "./files.js";
import { Replay } from "./replay.js";

const otherRecord = noiseAmong(["world_state", "inter_agent_communication_metadata"]);

class Rollout {
  readonly events: Events;

  readonly #session: SessionBuilder;
  readonly #conversation: Conversation;
  readonly #origin: InputFile | undefined;
  readonly #ordinals = new Set<string>();
  #replay: Replay | undefined;
  #bare = false;

  constructor(
    session: SessionBuilder,
    readonly thread: Thread,
    readonly file: InputFile,
    origin: InputFile | undefined,
  ) {
    this.#session = session;
    this.#origin = origin;
    this.#conversation = new Conversation(session, thread);
    this.events = new Events(thread, this.#conversation);
  }

  read(): void {
    const { thread } = this;
    this.#session.read(recordsOf(this.file), (record, loc) => this.#record(record, loc));
    if (this.#replay?.unbounded)
      this.#session.lose(
        "Message",
        thread.loc,
        "a fork's copied history cannot be told from its own; bring its origin too",
      );
    if (thread === this.#session.main) this.#session.facts.title = this.events.title;
    // The result of a call that was open at the fork is in the origin.
    for (const { inherited, parts } of thread.messages)
      for (const part of inherited ? parts : []) if (thread.openCall(part.callId) === part) part.expectsResult = false;
  }

  #record(record: JsonObject, loc: Loc): Fate {
    const { type, payload, ordinal } = record;
    if (payload === undefined) return this.#bareRecord(record, loc);
    if (!isObject(payload)) return MALFORMED;
    if (typeof ordinal === "number") {
      const identity = `${ordinal} ${asString(record.timestamp)}`;
      if (this.#ordinals.has(identity)) return REPEATED;
      this.#ordinals.add(identity);
    }
    const at = { loc, timestamp: fromIso(record.timestamp), inherited: this.#replay?.isCopy(record, payload) };
    const { replies } = this.#conversation;
    switch (type) {
      case "session_meta":
        return this.#header(at, payload);
      case "turn_context":
        replies.model = asName(payload.model) ?? replies.model;
        replies.effort = asName(payload.effort);
        if (!at.inherited) this.thread.model ??= replies.model;
        return MAPPED;
      case "response_item":
        this.#noteSpawn(at, payload);
        return this.#conversation.item(at, payload, record.metadata);
      case "event_msg":
        return this.events.read(at, payload);
      case "token_usage_record":
        return replies.usageRecord(at, payload);
      case "compacted":
        return this.#conversation.compacted(at, payload);
      default:
        return otherRecord(type);
    }
  }

  #bareRecord(record: JsonObject, loc: Loc): Fate {
    const header = isBareHeader(record);
    this.#bare ||= header || record.record_type === "state";
    if (header) return this.#header({ loc }, record);
    if (record.record_type === "state") return noise("state");
    return this.#bare ? this.#conversation.item({ loc }, record, undefined) : unknown(record.type);
  }

  #header(at: At, meta: JsonObject): Fate {
    if (asName(meta.id) === undefined) return MALFORMED;
    if (this.#replay) return REPEATED;
    this.#replay = new Replay(meta, this.#origin);
    const spawn = spawnOf(meta);
    this.thread.name = asName(spawn.agent_role ?? meta.agent_nickname ?? spawn.agent_nickname);
    if (parentOf(meta) !== undefined) this.thread.origin = "subagent";
    // A paginated rollout may write the instructions again as an item.
    const instructions = asName(asObject(meta.base_instructions).text);
    if (instructions && meta.history_mode !== "paginated") this.thread.system(at, instructions);
    else if (instructions) this.thread.attributes = { base_instructions: instructions };
    if (this.thread !== this.#session.main) return MAPPED;
    const forkedFrom = asName(meta.forked_from_id);
    this.#session.id = asName(meta.id);
    this.#session.producerVersion = asName(meta.cli_version);
    Object.assign(this.#session.facts, {
      cwd: asName(meta.cwd),
      startedAt: fromIso(meta.timestamp),
      forkedFrom,
      lifecycle: forkedFrom && "forked",
    });
    return MAPPED;
  }

  /** Without a spawn event, only the call's output names the subagent. */
  #noteSpawn(at: At, { type, call_id: id, output }: JsonObject): void {
    if (type === "function_call_output" && this.thread.openCall(asName(id))?.toolName === "spawn_agent")
      this.events.spawned(at, asObject(unwrapJson(output)).agent_id, id);
  }
}

export function* readRollout(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  const session = context.session(firstLineOf(file));
  const rollouts = [new Rollout(session, session.main, file, context.origin)];
  for (const rollout of rollouts) {
    rollout.read();
    const { thread, events } = rollout;
    for (const { file: childFile, kinship } of context.children(rollout.file)) {
      const child = session.subagent(firstLineOf(childFile));
      const spawn = events.spawns.get(kinship.id ?? "");
      events.spawns.delete(kinship.id ?? "");
      thread.link(spawn?.at ?? { loc: child.loc }, { kind: spawn && "background", call: spawn?.call, child });
      rollouts.push(new Rollout(session, child, childFile, rollout.file));
    }
    for (const { at, call } of events.spawns.values()) {
      const lost = at.inherited
        ? undefined
        : "a subagent's rollout is not in the input; bring the whole sessions folder";
      thread.link(at, { kind: "background", call, lost });
    }
  }
  yield session;
}
