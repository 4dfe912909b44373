// Anthropic messages that no agent has wrapped, and the request around them.
import { asArray, asName, type JsonObject, unwrapJson } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import type { InputRecord } from "../../input/json-lines.js";
import { itemsOf } from "../../input/records.js";
import { type Loc, within } from "../../model/values.js";
import {
  anthropicBlock,
  anthropicResult,
  anthropicUsage,
  contentBlocks,
  declareAnthropicTools,
  isResultBlock,
} from "../shared/anthropic.js";
import { hasContent } from "../shared/content.js";
import { describeRun, keepingFields, type RunFormat } from "../shared/runs.js";

const ROLES = new Set<unknown>(["user", "assistant", "system"]);
const USED_FIELDS = ["type", "role", "content", "model", "usage", "stop_reason"];

export function isAnthropicMessage(message: JsonObject): boolean {
  const callsAsOpenAi = asArray(message.tool_calls).length > 0 || Boolean(message.function_call);
  return ROLES.has(message.role) && hasContent(message) && !callsAsOpenAi;
}

/** Each result by itself, and the stretches of other blocks between them, in order. */
function cutAtResults(blocks: readonly JsonObject[]): (JsonObject | JsonObject[])[] {
  const pieces: (JsonObject | JsonObject[])[] = [];
  for (const block of blocks) {
    const latest = pieces.at(-1);
    if (isResultBlock(block)) pieces.push(block);
    else if (Array.isArray(latest)) latest.push(block);
    else pieces.push([block]);
  }
  return pieces.length > 0 ? pieces : [[]];
}

/** What follows the result of a server tool is a reply of its own, since the model wrote it after seeing that. */
function addMessage(thread: Thread, message: JsonObject, loc: Loc): Fate {
  const { role } = message;
  if (!isAnthropicMessage(message)) return ROLES.has(role) ? MALFORMED : unknown(role, "role");
  const at = { loc };
  const pieces = cutAtResults(contentBlocks(message.content));
  const last = pieces.findLast((piece) => Array.isArray(piece));
  for (const piece of pieces) {
    if (!Array.isArray(piece)) {
      thread.result(at, anthropicResult(piece));
      continue;
    }
    const parts = piece.map(anthropicBlock);
    const ending = piece === last ? { usage: anthropicUsage(message.usage), stopReason: message.stop_reason } : {};
    if (role === "assistant") thread.reply(at, { model: asName(message.model), parts, ...ending });
    else if (role === "user") thread.prompt(at, parts);
    else thread.system(at, parts);
  }
  return MAPPED;
}

function readMessages(session: SessionBuilder, messages: Iterable<InputRecord>): void {
  const { main } = session;
  session.read(messages, (message, loc) =>
    keepingFields(main, message, USED_FIELDS, () => addMessage(main, message, loc)),
  );
}

function readRow(session: SessionBuilder, row: JsonObject, loc: Loc): Fate {
  if (!Array.isArray(row.messages)) return MALFORMED;
  const tools = unwrapJson(row.tools);
  const system = row.system ? contentBlocks(row.system) : [];
  declareAnthropicTools(session, loc, tools);
  if (system.length > 0) session.main.system({ loc: within(loc, "system") }, system.map(anthropicBlock));
  readMessages(session, itemsOf(row.messages, loc, "messages"));
  describeRun(session, row, [
    "messages",
    "model",
    system.length > 0 ? "system" : "",
    Array.isArray(tools) ? "tools" : "",
  ]);
  return MAPPED;
}

export const ANTHROPIC_RUNS: RunFormat = {
  isMessage: ({ role }) => role !== undefined,
  messagesOf: ({ messages }) => asArray(messages),
  readMessages,
  readRow,
};
