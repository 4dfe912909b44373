// Logs of Claude Code and Codex with the counts that a test gives them.
import { stats } from "../src/index.js";
import { type Files, folderWith } from "./support.js";

export const statsOf = (files: Files, options = {}) => stats(folderWith(files), options);

const SESSION = "7be1c0de-5a10-4c44-9d0e-3f6a2b9c1d55";
export const CLAUDE_FILE = `projects/-srv-atlas/${SESSION}.jsonl`;
export const claudeSubagentFile = (agentId: string) =>
  `projects/-srv-atlas/${SESSION}/subagents/agent-${agentId}.jsonl`;

/** Anthropic's usage, whose `input` leaves out the cache. */
export function anthropic(input: number, output: number, { read = 0, write = 0, hour = 0, ...more } = {}) {
  return {
    input_tokens: input,
    cache_creation_input_tokens: write + hour,
    cache_read_input_tokens: read,
    cache_creation: { ephemeral_5m_input_tokens: write, ephemeral_1h_input_tokens: hour },
    output_tokens: output,
    service_tier: "standard",
    ...more,
  };
}

export const asks = (content: unknown, more = {}) => ({ type: "user", message: { role: "user", content }, ...more });

export function answers(id: string, model: string, usage: unknown, content: unknown = "Done.", more = {}) {
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : [content];
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: blocks, usage };
  return { type: "assistant", requestId: `req_${id}`, message: { ...message, stop_reason: "end_turn", ...more } };
}

/** Chains the `user` and `assistant` records, a minute apart unless they have a time. */
export function transcript(records: Record<string, unknown>[], agentId?: string) {
  let parentUuid: string | null = null;
  return records.map((record, index) => {
    if (!record.message) return { sessionId: SESSION, ...record };
    const uuid = `${agentId ?? "main"}-${index}`;
    const timestamp = `2026-09-14T08:${String(index).padStart(2, "0")}:00.000Z`;
    const own = { parentUuid, uuid, timestamp, isSidechain: agentId !== undefined, agentId, sessionId: SESSION };
    parentUuid = uuid;
    return { ...own, userType: "external", cwd: "/srv/atlas", version: "2.1.240", ...record };
  });
}

export const modelUsage = (inputTokens: number, outputTokens: number, costUSD?: number, more = {}) => ({
  inputTokens,
  outputTokens,
  cacheReadInputTokens: 0,
  cacheCreationInputTokens: 0,
  costUSD,
  ...more,
});

/** A headless stream, from its `init` line on. */
export function stream(model: string, records: Record<string, unknown>[]) {
  const init = { type: "system", subtype: "init", model, claude_code_version: "2.1.240", permissionMode: "default" };
  return [init, ...records].map((record) => ({ parent_tool_use_id: null, session_id: SESSION, ...record }));
}

export const result = (more: Record<string, unknown>) => ({ type: "result", subtype: "success", ...more });

type CodexCall = [input: number, cached: number, output: number];

const codexCounts = ([input, cached, output]: CodexCall) => ({
  input_tokens: input,
  cached_input_tokens: cached,
  output_tokens: output,
  reasoning_output_tokens: 0,
  total_tokens: input + output,
});

/** A rollout of one turn. `before` are records that precede its prompt, and `items` go with its first reply. */
export function rollout(id: string, model: string, calls: CodexCall[], { header = {}, before = [], items = [] } = {}) {
  const item = (payload: unknown) => ({ type: "response_item", payload });
  const said = (role: string, type: string, text: string) => item({ type: "message", role, content: [{ type, text }] });
  let total: CodexCall = [0, 0, 0];
  const replies = calls.flatMap((call, index) => {
    total = total.map((count, kind) => count + call[kind]) as CodexCall;
    const info = { last_token_usage: codexCounts(call), total_token_usage: codexCounts(total) };
    return [
      ...(index === 0 ? items.map(item) : []),
      said("assistant", "output_text", `Step ${index} of ${id}.`),
      { type: "event_msg", payload: { type: "token_count", info } },
    ];
  });
  const meta = { id, cwd: "/srv/atlas", originator: "codex_cli_rs", cli_version: "0.140.0", source: "cli", ...header };
  return [
    { type: "session_meta", payload: meta },
    ...before,
    { type: "turn_context", payload: { model, cwd: "/srv/atlas" } },
    said("user", "input_text", `Map the routes for ${id}.`),
    ...replies,
  ].map((record, index) => ({ timestamp: `2026-11-03T09:00:${String(index).padStart(2, "0")}.000Z`, ...record }));
}

export const claude = (...records) => ({ [CLAUDE_FILE]: transcript([asks("Plan the release."), ...records]) });
export const headless = (model, ...records) => ({ "out.jsonl": stream(model, records) });
export const opening = (id, model, input) =>
  answers(id, model, anthropic(input, 1), "It is planned.", { stop_reason: null });
export const figures = ({ total }) => [total.inputTokens, total.outputTokens, total.cost, total.unpricedModelCalls];
