// One thread's rollout, with or without envelopes.

import { asName, asObject, asString, isObject, type JsonObject, unwrapJson } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { type Fate, MALFORMED, MAPPED, noise, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import { Sequence } from "../../builder/sequence.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Loc } from "../../model/values.js";
import { historyBefore, type Rollouts } from "./bases.js";
import { Conversation } from "./conversation.js";
import { Events } from "./events.js";
import { isAuxiliary, metaIn, parentOf, spawnOf } from "./files.js";
import { ROLLOUT_KEYS } from "./keys.js";
import { limitOfTurn } from "./limits.js";
import { Replay } from "./replay.js";

const otherRecord = noiseAmong([
  "world_state",
  "inter_agent_communication_metadata",
  "dynamic_tools_updated",
  "retained_context",
  "security_risk_score",
]);
/** What was spoken with the voice model is not read, and so is unknown. What reached the agent is an item too. */
const voiceRecord = noiseAmong([
  "realtime_session_started",
  "realtime_session_closed",
  "bem_item_promoted",
  "turn_input_accepted",
  "session_input_saved",
]);

const HEADLESS = {
  en: "the start of the rollout is missing, with its header; bring the whole file",
  zh: "rollout 的开头连同头部记录都已缺失；请提供完整的文件",
};
const NO_ORIGIN = {
  en: "the history that it goes on from is in a rollout that the input lacks, whole or in part; bring the whole sessions folder",
  zh: "它所接续的历史在另一个 rollout 中，而输入缺少该 rollout 的全部或一部分；请提供整个 sessions 文件夹",
};
const UNBOUNDED = {
  en: "a fork's copied history cannot be told from its own; bring its origin too",
  zh: "无法区分分叉会话复制来的历史和它自己的历史；请一并提供其原会话",
};
const JOINED = {
  en: "another rollout is joined to a subagent's; bring each as a file of its own",
  zh: "子智能体的 rollout 后面拼接了另一个 rollout；请分别作为单独的文件提供",
};

export class Rollout {
  readonly events: Events;

  readonly #session: SessionBuilder;
  readonly #conversation: Conversation;
  readonly #origin: InputFile | undefined;
  readonly #rollouts: Rollouts;
  readonly #ordinals = new Set<string>();
  readonly #sequence: Sequence;
  #firstHeader: JsonObject | undefined;
  #replay: Replay | undefined;
  #bare = false;
  #lacksBase = false;

  constructor(
    session: SessionBuilder,
    readonly thread: Thread,
    origin: InputFile | undefined,
    rollouts: Rollouts,
  ) {
    this.#session = session;
    this.#origin = origin;
    this.#rollouts = rollouts;
    this.#sequence = new Sequence(thread, "ordinal");
    this.#conversation = new Conversation(session, thread);
    this.events = new Events(thread, this.#conversation);
  }

  /** A fork copies its origin's header, and a thread writes its own again, at a later time, when it changes. */
  isOpenedBy(record: JsonObject): boolean {
    const id = metaIn(record)?.id;
    if (id === undefined) return false;
    const first = this.#firstHeader;
    if (!first) return true;
    if (id !== metaIn(first)?.id) return record.type === undefined || !this.#replay?.mayCopyHeader(id);
    return record.timestamp !== undefined && record.timestamp === first.timestamp;
  }

  read(records: Iterable<InputRecord>): void {
    const { thread } = this;
    this.#session.read(records, (record, loc) => this.#record(record, loc), ROLLOUT_KEYS);
    this.#sequence.finish();
    if (!this.#replay && thread.messages.length > 0) this.#lose(thread.loc, HEADLESS);
    if (this.#replay?.unbounded) this.#lose(thread.loc, UNBOUNDED);
    if (thread === this.#session.main) {
      const forkedFrom = this.#replay?.forkedFrom;
      Object.assign(this.#session.facts, { title: this.events.title, forkedFrom, lifecycle: forkedFrom && "forked" });
    }
    this.#conversation.history.finish(metaIn(this.#firstHeader ?? {}) ?? {}, this.#lacksBase);
    // The result of a call that was open at the fork is in the origin.
    for (const { inherited, parts } of thread.messages)
      for (const part of inherited ? parts : []) if (thread.openCall(part.callId) === part) part.expectsResult = false;
  }

  #record(record: JsonObject, loc: Loc): Fate {
    const { payload, ordinal } = record;
    this.#sequence.add(ordinal, loc);
    if (this.#firstHeader && this.isOpenedBy(record)) this.#lose(loc, JOINED);
    if (payload === undefined) return this.#bareRecord(record, loc);
    if (!isObject(payload)) return MALFORMED;
    if (typeof ordinal === "number") {
      const identity = `${ordinal} ${asString(record.timestamp)}`;
      if (this.#ordinals.has(identity)) return REPEATED;
      this.#ordinals.add(identity);
    }
    const at = { loc, timestamp: fromIso(record.timestamp), inherited: this.#replay?.isCopy(record, payload) };
    return this.#enveloped(at, record, payload);
  }

  #enveloped(at: At, record: JsonObject, payload: JsonObject): Fate {
    const { type } = record;
    const { replies } = this.#conversation;
    switch (type) {
      case "session_meta":
        return this.#header(at, record, payload);
      case "turn_context":
        replies.model = asName(payload.model) ?? replies.model;
        replies.effort = asName(payload.effort);
        replies.tier = payload.service_tier ?? replies.tier;
        this.#conversation.limit = limitOfTurn(payload.truncation_policy);
        if (!at.inherited) this.thread.model ??= replies.model;
        return MAPPED;
      case "response_item":
        this.#noteSpawn(at, payload);
        return this.#conversation.item(at, payload, record.metadata);
      case "event_msg":
        return this.events.read(at, payload);
      case "inter_agent_communication":
        return this.#conversation.mail(at, payload);
      case "realtime_item":
        return voiceRecord(payload.type);
      case "token_usage_record":
        return replies.usageRecord(at, payload);
      case "compacted":
        replies.close();
        this.#conversation.history.compacted(at, payload);
        return MAPPED;
      default:
        return otherRecord(type);
    }
  }

  #bareRecord(record: JsonObject, loc: Loc): Fate {
    const header = metaIn(record);
    this.#bare ||= header !== undefined || record.record_type === "state";
    if (header) return this.#header({ loc }, record, header);
    if (record.record_type === "state") return noise("state");
    return this.#bare ? this.#conversation.item({ loc }, record, undefined) : unknown(record.type);
  }

  #header(at: At, record: JsonObject, meta: JsonObject): Fate {
    if (asName(meta.id) === undefined) return MALFORMED;
    if (this.#replay) return REPEATED;
    this.#firstHeader = record;
    this.#replay = new Replay(meta, this.#origin);
    if (this.thread.messages.length > 0) this.#lose(at.loc, HEADLESS);
    const spawn = spawnOf(meta);
    this.thread.name = asName(spawn.agent_role ?? meta.agent_nickname ?? spawn.agent_nickname);
    if (parentOf(meta) !== undefined) this.thread.origin = "subagent";
    this.thread.auxiliary = isAuxiliary(meta);
    const instructions = asName(asObject(meta.base_instructions).text);
    if (instructions) this.#conversation.history.open(at, instructions);
    if (meta.history_base) this.#inherit(meta, at.loc);
    if (this.thread !== this.#session.main) return MAPPED;
    if (this.thread.origin === "subagent")
      this.#session.lacksParent({ en: "bring the whole sessions folder", zh: "请提供整个 sessions 文件夹" });
    this.#session.id = asName(meta.id);
    this.#session.producerVersion = asName(meta.cli_version);
    Object.assign(this.#session.facts, { cwd: asName(meta.cwd), startedAt: fromIso(meta.timestamp) });
    return MAPPED;
  }

  /** The origin's ledger has these records. Here they are placed at the header that points at them. */
  #inherit(meta: JsonObject, loc: Loc): void {
    const records = historyBefore(meta, this.#rollouts);
    this.#lacksBase = records === undefined;
    for (const record of records ?? []) {
      const { payload, timestamp } = record;
      const at = { loc, timestamp: fromIso(timestamp), inherited: true };
      const fate = isObject(payload) ? this.#enveloped(at, record, payload) : MALFORMED;
      const isUnread = fate.kind === "damaged" || (fate.kind === "unknown" && fate.level !== "record");
      this.#lacksBase ||= isUnread || ROLLOUT_KEYS(record) !== undefined;
    }
    this.#conversation.replies.close();
    if (this.#lacksBase) this.#lose(loc, NO_ORIGIN);
  }

  #lose(loc: Loc, message: Wording): void {
    this.#session.lose("Message", loc, message);
  }

  /** Without a spawn event, only the call's output names the subagent. */
  #noteSpawn(at: At, { type, call_id: id, output }: JsonObject): void {
    if (type === "function_call_output" && this.thread.openCall(asName(id))?.toolName === "spawn_agent")
      this.events.spawned(at, asObject(unwrapJson(output)).agent_id, id);
  }
}
