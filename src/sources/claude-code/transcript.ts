// A session's transcript, with the files of its subagents and side calls.

import { asName, asObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, noiseAmong, REPEATED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext, Relative } from "../contract.js";
import { anthropicUsage, declareAnthropicTools } from "../shared/anthropic.js";
import { sideDocument } from "../shared/side-document.js";
import { Chain } from "./chain.js";
import { metaFileOf, sideCallFileOf } from "./files.js";
import { PromptQueue } from "./queue.js";
import { transcriptRecords } from "./records.js";
import { Subagents } from "./subagents.js";

const otherFate = noiseAmong([
  "agent-color",
  "agent-name",
  "agent-setting",
  "api-request",
  "api-request-route",
  "atis-latch",
  "attribution-snapshot",
  "bridge-session",
  "content-replacement",
  "cost-state",
  "file-history-delta",
  "file-history-snapshot",
  "last-prompt",
  "mode",
  "permission-mode",
  "pr-link",
  "queue-operation",
  "summary",
  "tag",
  "tools-used",
  "worktree-state",
]);

class Transcript {
  readonly #session: SessionBuilder;
  readonly #context: ReadContext;
  readonly #main: Chain;
  readonly #subagents: Subagents;
  readonly #queue = new PromptQueue();
  /** The agents whose own files are in the input. */
  readonly #withOwnFile: ReadonlySet<string | undefined>;

  constructor(session: SessionBuilder, context: ReadContext, children: readonly Relative[]) {
    this.#session = session;
    this.#context = context;
    this.#main = new Chain(session, session.main);
    this.#subagents = new Subagents(session);
    this.#withOwnFile = new Set(children.map(({ kinship }) => kinship.id));
  }

  readMain(file: InputFile): void {
    const session = this.#session;
    session.read(transcriptRecords(file, this.#context), (record, loc) => {
      const uuid = asName(record.uuid);
      if (uuid === undefined)
        return record.type === "queue-operation"
          ? this.#queue.read(record, this.#at(record, loc))
          : this.#unchained(record, loc);
      const at = this.#at(record, loc, uuid);
      this.#noteSession(record, at);
      if (record.isSidechain === true && session.main.origin === "main")
        return this.#subagents.inline(record, uuid, loc).read(record, uuid, at);
      const attachment = asObject(record.attachment);
      if (attachment.type === "queued_command") this.#queue.forget(attachment.prompt);
      if (record.type === "assistant") this.#queue.deliver(session.main);
      const fate = this.#main.read(record, uuid, at);
      return asObject(record.data).type === "agent_progress" && fate !== REPEATED ? this.#progress(record, at) : fate;
    });
    this.#main.tree.abandonDeadBranches();
  }

  readSubagent({ file, kinship }: Relative): void {
    const subagent = this.#subagents.get(kinship.id ?? file.label, firstLineOf(file));
    subagent.whole = true;
    this.#session.read(transcriptRecords(file, this.#context), (record, loc) => {
      const uuid = asName(record.uuid);
      return uuid === undefined
        ? this.#unchained(record, loc)
        : subagent.chain.read(record, uuid, this.#at(record, loc, uuid));
    });
    const meta = asObject(sideDocument(metaFileOf(file), this.#session));
    subagent.callId = asName(meta.toolUseId);
    subagent.background = meta.requestShape === "background";
    subagent.chain.thread.name = asName(meta.agentType);
  }

  readSideCalls(file: InputFile): void {
    this.#session.read(recordsOf(file), (record, loc) => {
      const { source, came, sent } = asObject(record.attachment);
      const { usage } = asObject(came);
      if (usage === undefined) return noise("model-call");
      this.#session.main.sideCall(
        { loc },
        source === "compact" ? "compaction" : "other",
        anthropicUsage(usage),
        asName(asObject(sent).model),
      );
      return MAPPED;
    });
  }

  linkSubagents(): void {
    this.#subagents.link(this.#main);
  }

  #at(record: JsonObject, loc: Loc, uuid?: string): At {
    const { history, kinship } = this.#context;
    const copied =
      uuid !== undefined && (history?.isCopy(uuid, kinship.id ?? loc.file) || record.forkedFrom !== undefined);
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

  #unchained(record: JsonObject, loc: Loc): Fate {
    switch (record.type) {
      case "api-request-shape":
        declareAnthropicTools(this.#session, loc, asObject(record.shape).tools);
        return MAPPED;
      case "api-request-blob":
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
        return otherFate(record.type);
    }
  }

  /** A copy of one of a running subagent's records. It is all that there is if the subagent's file is absent. */
  #progress(record: JsonObject, at: At): Fate {
    const data = asObject(record.data);
    const copy = asObject(data.message);
    const [agentId, uuid] = [asName(data.agentId), asName(copy.uuid)];
    if (agentId === undefined || uuid === undefined) return noise("progress");
    if (this.#withOwnFile.has(agentId)) return REPEATED;
    const subagent = this.#subagents.get(agentId, at.loc);
    subagent.callId = asName(record.parentToolUseID);
    return subagent.chain.read(copy, uuid, at);
  }
}

export function* readTranscript(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const session = context.session(firstLineOf(file));
  // A subagent's file came without its parent.
  if (context.kinship.parent !== undefined) session.main.origin = "subagent";
  const children = context.children(file);
  const transcript = new Transcript(session, context, children);
  transcript.readMain(file);
  for (const child of children) transcript.readSubagent(child);
  const sideCalls = sideCallFileOf(file);
  if (sideCalls) transcript.readSideCalls(sideCalls);
  transcript.linkSubagents();
  // Its records carry the parent's session id, which alone would not tell it from its siblings.
  if (session.main.origin === "subagent" && session.id) session.id = `${session.id}/${context.kinship.id}`;
  yield session;
}
