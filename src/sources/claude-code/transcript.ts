// A session's transcript, with the files of its subagents and side calls.

import { groupBy } from "../../base/collections.js";
import { asName, asObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import { RunningTotals } from "../../builder/usage/totals.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext, Relative } from "../contract.js";
import { anthropicUsage, declareAnthropicTools } from "../shared/anthropic.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { sideDocument } from "../shared/side-document.js";
import { Chain, isRoot } from "./chain.js";
import { Previews } from "./context.js";
import { metaFileOf, SIDE_CALLS } from "./files.js";
import { TRANSCRIPT_KEYS } from "./keys.js";
import { unchainedNoise } from "./noise.js";
import { PromptQueue } from "./queue.js";
import { transcriptRecords } from "./records.js";
import { rewrittenAmong } from "./rewritten.js";
import { Sessions } from "./sessions.js";
import { isAuxiliary, Subagents } from "./subagents.js";
import { followsTurn, stopsInReply } from "./turn-end.js";
import { markOpeningCounts, totalsByModel } from "./usage.js";

/** What the sessions of one file share. */
interface Origin {
  readonly file: InputFile;
  readonly context: ReadContext;
  readonly sessions: Sessions;
  /** The agents whose own files are in the input. */
  readonly withOwnFile: ReadonlySet<string | undefined>;
  /** Looked for only once a second chain starts. */
  rewritten?: ReadonlyMap<string, string>;
}

class Transcript {
  readonly #session: SessionBuilder;
  readonly #origin: Origin;
  readonly #main: Chain;
  readonly #subagents: Subagents;
  readonly #queue = new PromptQueue();
  readonly #previews = new Previews();
  readonly #totals = new RunningTotals();
  #hasEnded = false;

  constructor(session: SessionBuilder, origin: Origin) {
    this.#session = session;
    this.#origin = origin;
    this.#main = new Chain(session, session.main);
    this.#subagents = new Subagents(session);
  }

  readMain(records: Iterable<InputRecord>): void {
    const session = this.#session;
    const read = (record: JsonObject, loc: Loc): Fate => {
      const uuid = asName(record.uuid);
      if (uuid === undefined)
        return record.type === "queue-operation"
          ? this.#queue.read(record, this.#at(record, loc))
          : this.#unchained(record, loc, this.#main);
      const at = this.#at(record, loc, uuid);
      this.#noteSession(record, at);
      if (record.isSidechain === true && session.main.origin === "main")
        return this.#subagents.inline(record, uuid, loc).read(record, uuid, at);
      if (this.#isRewritten(record, uuid)) return REPEATED;
      const attachment = asObject(record.attachment);
      if (attachment.type === "queued_command") this.#queue.forget(attachment.prompt);
      if (record.type === "assistant") this.#queue.deliver(session.main);
      const fate = this.#main.read(record, uuid, at);
      if (fate !== REPEATED) this.#noteEnd(record);
      return asObject(record.data).type === "agent_progress" && fate !== REPEATED ? this.#progress(record, at) : fate;
    };
    session.read(records, read, TRANSCRIPT_KEYS);
    this.#main.tree.abandonDeadBranches();
    this.#main.checkStart();
  }

  readSubagent({ file, kinship }: Relative): void {
    const own = this.#subagents.get(kinship.id ?? file.label, firstLineOf(file));
    let subagent = own;
    // A side question opens with a copy of the main thread's records.
    let isCopying = true;
    const read = (record: JsonObject, loc: Loc): Fate => {
      const uuid = asName(record.uuid);
      if (uuid === undefined) return this.#unchained(record, loc, subagent.chain);
      const agentId = record.parentUuid === null && !own.chain.isEmpty ? asName(record.agentId) : undefined;
      if (agentId !== undefined) subagent = this.#subagents.get(agentId, loc);
      subagent.whole = true;
      isCopying &&= record.message === undefined || this.#main.tree.has(uuid);
      const at = this.#at(record, loc, uuid);
      return subagent.chain.read(
        record,
        uuid,
        isCopying && this.#main.tree.has(uuid) ? { ...at, inherited: true } : at,
      );
    };
    this.#session.read(transcriptRecords(file, this.#origin.context.onlyInspected), read, TRANSCRIPT_KEYS);
    const meta = asObject(sideDocument(metaFileOf(file), this.#session));
    own.callId ??= asName(meta.toolUseId);
    own.background ||= meta.requestShape === "background";
    own.chain.thread.name ??= asName(meta.agentType);
  }

  readSideCalls(file: InputFile): void {
    this.#session.read(recordsOf(file), (record, loc) => {
      const { source, came, sent } = asObject(record.attachment);
      const { usage } = asObject(came);
      if (usage === undefined) return noise("model-call");
      this.#session.main.sideCall(
        { loc, timestamp: fromIso(record.timestamp) },
        source === "compact" ? "compaction" : "other",
        anthropicUsage(usage),
        asName(asObject(sent).model),
      );
      return MAPPED;
    });
  }

  finish(): void {
    const { main, loc } = this.#session;
    this.#subagents.checkStarts(this.#main);
    this.#subagents.link(this.#main);
    for (const chain of [this.#main, ...this.#subagents.chains]) {
      const { thread, searches } = chain;
      chain.finish(this.#main);
      this.#previews.apply(thread.messages);
      markOpeningCounts(thread);
      // The totals have these calls, with their tokens and their model.
      if (!main.statement) for (const { at, count } of searches) thread.sideCall(at, "other", { webSearches: count });
    }
    main.awaitsEnd = !this.#hasEnded && main.origin === "main" && stopsInReply(main, this.#session.producerVersion);
    if (main.origin === "subagent") {
      this.#session.lacksParent();
      main.auxiliary = isAuxiliary(main, this.#origin.context.kinship.id);
    } else if (this.#main.isEmpty && !this.#subagents.isEmpty)
      this.#session.lose("Trajectory", loc, {
        en: "the file has subagents, and nothing of the session that started them",
        zh: "文件中只有子智能体，没有启动它们的会话",
      });
  }

  #noteEnd(record: JsonObject): void {
    this.#hasEnded = record.type !== "assistant" && (this.#hasEnded || followsTurn(record));
  }

  #isRewritten(record: JsonObject, uuid: string): boolean {
    const origin = this.#origin;
    if (isRoot(record) && !this.#main.isEmpty)
      origin.rewritten ??= rewrittenAmong(transcriptRecords(origin.file, true));
    const original = origin.rewritten?.get(uuid);
    if (original === undefined || !this.#main.tree.has(original)) return false;
    this.#main.tree.repeat(uuid, original);
    return true;
  }

  #at(record: JsonObject, loc: Loc, uuid?: string): At {
    const { context, sessions } = this.#origin;
    const copied =
      uuid !== undefined &&
      (context.history?.isCopy(uuid, context.kinship.id ?? loc.file) ||
        record.forkedFrom !== undefined ||
        sessions.isCopy(uuid));
    return { loc, timestamp: fromIso(record.timestamp), inherited: copied };
  }

  #noteSession(record: JsonObject, at: At): void {
    const session = this.#session;
    // A file can open with records copied from an earlier session, so the last id is the file's own.
    session.id = asName(record.sessionId) ?? session.id;
    session.producerVersion = asName(record.version) ?? session.producerVersion;
    session.facts.cwd ??= asName(record.cwd);
    if (!at.inherited) return;
    session.facts.lifecycle = "forked";
    session.facts.forkedFrom ??= asName(asObject(record.forkedFrom).sessionId);
  }

  #unchained(record: JsonObject, loc: Loc, chain: Chain): Fate {
    switch (record.type) {
      case "api-request-shape":
        declareAnthropicTools(this.#session, loc, asObject(record.shape).tools);
        chain.systemPrompt.shape({ loc }, record);
        return MAPPED;
      case "api-request":
        chain.systemPrompt.request(record);
        return unchainedNoise(record.type);
      case "fork-context-ref":
        chain.isForked = true;
        return unchainedNoise(record.type);
      case "content-replacement":
        this.#previews.note(record);
        return MAPPED;
      case "cost-state":
        return this.#costState(record, loc);
      case "api-request-blob":
        chain.sentForms.copy(record);
        return REPEATED;
      case "call-started":
      case "declined-call":
        return REPEATED;
      case "custom-title":
      case "ai-title":
        this.#session.facts.title = asName(record.customTitle ?? this.#session.facts.title ?? record.aiTitle);
        return MAPPED;
      case "user":
      case "assistant":
        return MALFORMED;
      default:
        return unchainedNoise(record.type);
    }
  }

  #costState({ modelUsage, hasUnknownModelCost }: JsonObject, loc: Loc): Fate {
    const { main, loc: start } = this.#session;
    if (loc.file !== start.file) return REPEATED;
    const totals = this.#totals.note(totalsByModel(modelUsage, hasUnknownModelCost === true));
    main.statement = { loc, totals, scope: "session", mayInherit: true, seq: main.messages.length };
    return MAPPED;
  }

  /** A copy of one of a running subagent's records. It is all that there is if the subagent's file is absent. */
  #progress(record: JsonObject, at: At): Fate {
    const data = asObject(record.data);
    const copy = asObject(data.message);
    const [agentId, uuid] = [asName(data.agentId), asName(copy.uuid)];
    if (agentId === undefined || uuid === undefined) return noise("progress");
    if (this.#origin.withOwnFile.has(agentId)) return REPEATED;
    const subagent = this.#subagents.get(agentId, at.loc);
    subagent.callId = asName(record.parentToolUseID);
    return subagent.chain.read(copy, uuid, at);
  }
}

export function* readTranscript(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const sessions = new Sessions(file);
  const children = context.children(file);
  const origin = { file, context, sessions, withOwnFile: new Set(children.map(({ kinship }) => kinship.id)) };
  const parts = splitSessions(transcriptRecords(file, context.onlyInspected), (record) => sessions.follow(record));
  let bySession: Map<number, Relative[]> | undefined;
  let number = 0;
  for (const { loc, records } of parts) {
    const isFirst = number === 0;
    const session = context.session(isFirst ? firstLineOf(file) : loc);
    // A subagent's file came without its parent.
    if (isFirst && context.kinship.parent !== undefined) session.main.origin = "subagent";
    const transcript = new Transcript(session, origin);
    transcript.readMain(records);
    bySession ??= groupBy(children, ({ kinship }) => sessions.numberOf(kinship.parent));
    for (const child of bySession.get(number++) ?? []) transcript.readSubagent(child);
    const sideCalls = isFirst && context.sideFiles.find(({ baseName }) => baseName === SIDE_CALLS);
    if (sideCalls) transcript.readSideCalls(sideCalls);
    transcript.finish();
    // Its records carry the parent's session id, which alone would not tell it from its siblings.
    if (session.main.origin === "subagent" && session.id) session.id = `${session.id}/${context.kinship.id}`;
    yield session;
  }
}
