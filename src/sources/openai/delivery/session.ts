// A delivery as a whole: its header, its subagents, and what the converter says that it left out.
import { getOrCreate } from "../../../base/collections.js";
import { asArray, asCount, asName, asObject, asObjects, asString, type JsonObject } from "../../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noiseAmong } from "../../../builder/fate.js";
import { envelopeKeys, type KnownKeys } from "../../../builder/known-keys.js";
import type { SessionBuilder } from "../../../builder/session.js";
import type { Thread } from "../../../builder/thread.js";
import { itemsOf } from "../../../input/records.js";
import { type Loc, within } from "../../../model/values.js";
import { CHAT_MESSAGE } from "../../shared/chat-message.js";
import { messageText } from "../../shared/content.js";
import { declareOpenAiTools } from "../../shared/openai.js";
import { describeRun } from "../../shared/runs.js";
import { startsIn } from "../../shared/subagents.js";
import { addModels, addRunningCounts, BlockCounts, countsIn, timeOf } from "./counts.js";
import { Messages } from "./messages.js";

const SUBAGENT_ROLE = "assistant-subagent-";
const NOT_MERGED = {
  en: "the converter did not merge a subagent's transcript into this file",
  zh: "转换程序没有把某个子智能体的记录合并进这个文件",
};

const skippedRecord = noiseAmong([
  "file-history-snapshot",
  "system",
  "progress",
  "queue-operation",
  "attachment",
  "summary",
  "last-prompt",
  "permission-mode",
  "custom-title",
  "ai-title",
  "agent-name",
  "pr-link",
]);

function agentIdOf({ role }: JsonObject): string | undefined {
  return asString(role)?.startsWith(SUBAGENT_ROLE) ? String(role).slice(SUBAGENT_ROLE.length) : undefined;
}

/** A subagent's messages all have one role, which names it. */
function inOwnRole(message: JsonObject): JsonObject {
  return agentIdOf(message) === undefined ? message : { ...message, role: asObject(message._metadata).original_role };
}

const KEYS: KnownKeys = (message) => CHAT_MESSAGE(inOwnRole(message));

const HEADER_KEYS = envelopeKeys({
  needs: ["base_instructions"],
  known: ["instructions", "git"],
  inside: { base_instructions: envelopeKeys({ needs: ["text"] }) },
});

const META_KEYS = envelopeKeys({
  needs: ["session_meta"],
  known: ["turn_contexts", "subagents", "skipped_events", "merge_warnings"],
  inside: { session_meta: HEADER_KEYS },
});

const ROW_KEYS = envelopeKeys({ needs: ["meta"], known: ["messages", "tools"], inside: { meta: META_KEYS } });

function readHeader(session: SessionBuilder, header: JsonObject, loc: Loc, messages: unknown): void {
  session.producerVersion = asName(header.cli_version ?? header.version);
  session.facts.cwd = asName(header.cwd);
  session.facts.startedAt = timeOf(header.timestamp);
  const instructions = asName(
    asObject(header.base_instructions).text ?? header.base_instructions ?? header.instructions,
  );
  // Codex writes the user's instructions again as a message, and for some models its own too.
  const isRepeated = (said: string): boolean =>
    asObjects(messages).some((message) => message.role !== "tool" && messageText(message).includes(said));
  if (instructions && !isRepeated(instructions)) session.main.system({ loc }, instructions);
}

function linkSubagents({ main }: SessionBuilder, children: ReadonlyMap<string, Messages>, listed: unknown): void {
  const entries = new Map(asObjects(listed).map((entry) => [entry.agent_id, entry]));
  const linked = new Set<unknown>();
  for (const [id, { thread: child }] of children) {
    const { agent_type, mapped_tool_use_id } = asObject(entries.get(id));
    child.name = asName(agent_type);
    linked.add(mapped_tool_use_id);
    main.link({ loc: child.loc }, { call: asName(mapped_tool_use_id), child });
  }
  const failed = new Set(main.messages.flatMap(({ parts }) => parts.map((part) => part.isError && part.call)));
  for (const { call, at } of startsIn(main, ({ toolName }) => toolName === "Agent" || toolName === "Task"))
    if (!linked.has(call.callId) && !failed.has(call.id)) main.link(at, { call, lost: NOT_MERGED });
}

/** The converter lists only the first ten records that it skipped. */
function readOmissions(session: SessionBuilder, meta: JsonObject, loc: Loc, messages: number): void {
  session.read(itemsOf(asArray(meta.skipped_events), loc, "skipped_events"), ({ type, data }, place) => {
    if (type !== "user" && type !== "assistant" && data !== "queued_command") return skippedRecord(type);
    session.lose("Message", place, { en: "the converter left out a message", zh: "转换程序漏掉了一条消息" });
    return MAPPED;
  });
  if (asArray(meta.merge_warnings).length > 0)
    session.lose("SubagentLink", within(loc, "merge_warnings"), {
      en: "the converter could not merge all subagents",
      zh: "转换程序未能合并全部子智能体",
    });
  if ((asCount(asObject(meta.merge_stats).merged_messages) ?? 0) > messages)
    session.lose("Message", within(loc, "merge_stats"), {
      en: "the converter wrote more messages than the file has",
      zh: "转换程序写出的消息比文件中现有的多",
    });
}

function hasReasoning({ messages }: Thread): boolean {
  return messages.some(({ parts }) => parts.some(({ partType }) => partType === "reasoning"));
}

export function readDelivery(row: JsonObject, loc: Loc, session: SessionBuilder): Fate {
  if (!Array.isArray(row.messages)) return MALFORMED;
  const { main } = session;
  const [meta, metaLoc] = [asObject(row.meta), within(loc, "meta")];
  const header = asObject(meta.session_meta);
  const counts = countsIn(meta, metaLoc);
  // Codex's own input count includes the cache.
  const isCodex =
    (header.id ?? header.cli_version) !== undefined &&
    counts.every(({ usage }) => (usage.cacheReadTokens ?? 0) <= (usage.inputTokens ?? 0));
  const blockCounts = new BlockCounts(isCodex ? [] : counts);
  const own = new Messages(main, blockCounts);
  const children = new Map<string, Messages>();
  const read = (message: JsonObject, place: Loc): Fate => {
    const id = agentIdOf(message);
    const agent = id === undefined ? own : getOrCreate(children, id, () => new Messages(session.subagent(place)));
    return agent.add({ loc: place, timestamp: timeOf(asObject(message._metadata).timestamp) }, inOwnRole(message));
  };
  readHeader(session, header, within(metaLoc, "session_meta"), row.messages);
  declareOpenAiTools(session, loc, row.tools);
  session.read(itemsOf(row.messages, loc, "messages"), read, KEYS);
  session.checkKeys(row, loc, ROW_KEYS);
  describeRun(session, row, loc, ["messages", "meta", "model", "tools"]);
  session.id = asName(header.id ?? header.session_id) ?? session.id;
  addModels(main, meta.turn_contexts);
  if (isCodex) addRunningCounts(main, counts);
  else blockCounts.addOthers(main);
  linkSubagents(session, children, meta.subagents);
  readOmissions(session, meta, metaLoc, row.messages.length);
  // Most converters drop the reasoning, and some the counts.
  const reasoning = hasReasoning(main);
  const usagePerReply = main.messages.some(({ usage }) => usage);
  session.capabilities = { ...session.capabilities, reasoning, usagePerReply };
  return MAPPED;
}
