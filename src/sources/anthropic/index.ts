import { asObject, asObjects, isObject, type JsonObject, unwrapJson } from "../../base/json.js";
import type { Block } from "../../builder/parts.js";
import { COMPACTS, type Face, RECORDS_ALL, type Source } from "../contract.js";
import { anthropicBlock, contentBlocks, isResultBlock } from "../shared/anthropic.js";
import { ANTHROPIC_RUNS, isAnthropicMessage } from "../shared/anthropic-messages.js";
import { misfitVetoes } from "../shared/misfits.js";
import { anyRun, type PlainRun, RUN_GRADES, runReader } from "../shared/runs.js";

const OWN_BLOCKS = new Set<unknown>([
  "tool_use",
  "server_tool_use",
  "mcp_tool_use",
  "thinking",
  "redacted_thinking",
  "compaction",
  "fallback",
  "search_result",
  "container_upload",
  "tool_addition",
  "tool_removal",
  "mcp_tool_listing",
]);

/** Mistral's `thinking` is a list. */
const isOwnBlock = (block: JsonObject): boolean =>
  (OWN_BLOCKS.has(block.type) && !Array.isArray(block.thinking)) || isResultBlock(block) || isObject(block.source);

const hasOwnBlocks = ({ messages }: PlainRun): boolean =>
  messages.some(({ content }) => asObjects(content).some(isOwnBlock));

function hasOwnFields({ row, messages }: PlainRun): boolean {
  return (
    row.anthropic_version !== undefined ||
    asObjects(unwrapJson(row.tools)).some((tool) => tool.input_schema !== undefined) ||
    messages.some(({ type, stop_reason }) => type === "message" && stop_reason !== undefined)
  );
}

function isConversation({ row, messages }: PlainRun): boolean {
  // A converted session keeps Claude's images among OpenAI's messages.
  if (asObject(row.meta).session_meta) return false;
  const hasRole = (side: string): boolean => messages.some(({ role }) => role === side);
  return messages.every(isAnthropicMessage) && hasRole("user") && hasRole("assistant");
}

const blocksOf = ({ content }: JsonObject): Block[] =>
  contentBlocks(content)
    .filter((block) => !isResultBlock(block) && block.type !== "compaction")
    .map(anthropicBlock);

const messages: Face = {
  id: "messages",
  title: { en: "a list of Anthropic messages", zh: "Anthropic 消息列表" },
  indexKeys: ["messages", "role"],
  refines: ["openai"],
  signals: [
    {
      id: "conversation",
      weight: 3,
      origin:
        "`user` and `assistant` messages with `input_schema`, `anthropic_version`, `stop_reason` or its own blocks, API 2023-06-01",
      test: anyRun(ANTHROPIC_RUNS, (run) => isConversation(run) && (hasOwnBlocks(run) || hasOwnFields(run))),
    },
    {
      id: "blocks",
      weight: 2,
      origin: "`tool_use`, `tool_result` or `thinking` blocks, or media with a `source`, API 2023-06-01",
      test: anyRun(ANTHROPIC_RUNS, (run) => isConversation(run) && hasOwnBlocks(run)),
    },
  ],
  vetoes: misfitVetoes(ANTHROPIC_RUNS, blocksOf),
  capabilities: { ...RECORDS_ALL, usagePerReply: false },
  grades: { ...RUN_GRADES, ...COMPACTS },
  read: runReader(ANTHROPIC_RUNS),
};

export const anthropic: Source = { id: "anthropic", name: "Anthropic messages", generic: true, faces: [messages] };
