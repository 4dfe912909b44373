import { asObjects, asString, type JsonObject } from "../../base/json.js";
import type { Head } from "../../input/head.js";
import { anyRecord, COMPACTS, type Face, hasKeys, hasTable, RECORDS_ALL, type Source } from "../contract.js";
import { localAppData } from "../shared/folders.js";
import { withMessageLists } from "../shared/runs.js";
import { readExport, readStore } from "./sessions.js";
import { readGatewayLog, readSnapshot } from "./standalone.js";
import { readTrace } from "./trace.js";
import { readBatch, readTrajectories } from "./trajectories.js";

const capabilities = { ...RECORDS_ALL, usagePerReply: false };
const grades = { ...COMPACTS, SubagentLink: "derivable" } as const;
const withKeys = (...keys: readonly string[]) => anyRecord((record) => hasKeys(record, ...keys));

const store: Face = {
  id: "store",
  title: { en: "the session store, state.db", zh: "会话数据库 state.db" },
  indexKeys: ["sessions"],
  signals: [
    {
      id: "sessions",
      weight: 3,
      origin: "`sessions` with `model_config`, since February 2026",
      test: hasTable("sessions", "model_config", "source", "started_at"),
    },
    {
      id: "messages",
      weight: 3,
      origin: "`messages` with `tool_call_id`, since February 2026",
      test: hasTable("messages", "session_id", "tool_call_id", "tool_calls", "tool_name"),
    },
  ],
  capabilities,
  grades,
  read: readStore,
};

const exported: Face = {
  id: "export",
  title: { en: "the output of `hermes sessions export`", zh: "`hermes sessions export` 的输出" },
  indexKeys: ["tool_call_count", "model_config"],
  signals: [
    {
      id: "session",
      weight: 3,
      origin: "the session's columns beside `messages`, since February 2026",
      test: withKeys("messages", "source", "started_at", "tool_call_count"),
    },
    {
      id: "config",
      weight: 2,
      origin: "`model_config` beside `messages`, since February 2026",
      test: withKeys("messages", "model_config"),
    },
    {
      id: "rows",
      weight: 2,
      origin: "`session_id` in each message, since February 2026",
      test: anyRecord(({ id, messages }) =>
        asObjects(messages).some((row) => id !== undefined && row.session_id === id),
      ),
    },
  ],
  capabilities,
  grades,
  read: readExport,
};

const snapshot: Face = {
  id: "snapshot",
  title: { en: "a session snapshot", zh: "会话快照" },
  indexKeys: ["session_start"],
  signals: [
    {
      id: "times",
      weight: 3,
      origin: "`session_start` and `last_updated` beside `messages`",
      test: withKeys("messages", "session_start", "last_updated"),
    },
    {
      id: "endpoint",
      weight: 3,
      origin: "`platform` and `base_url` beside `messages`",
      test: withKeys("messages", "platform", "base_url"),
    },
  ],
  capabilities,
  grades,
  read: readSnapshot,
};

/** The gateway gives each line a local time, and each reply both of these keys. */
function hasGatewayLines({ records }: Head): boolean {
  return (
    records.every(
      ({ role, timestamp }) => role !== undefined && /^[\d-]{10}T[\d:.]+$/.test(asString(timestamp) ?? ""),
    ) && records.some((record) => record.role === "assistant" && hasKeys(record, "reasoning", "finish_reason"))
  );
}

const gatewayLog: Face = {
  id: "gateway-log",
  title: { en: "a log of the messaging gateway", zh: "消息网关的日志" },
  indexKeys: ["role"],
  signals: [
    {
      id: "meta",
      weight: 3,
      origin: "a line with `role: session_meta`, or local times with `reasoning` and `finish_reason` on a reply",
      test: (head) => head.records.some(({ role }) => role === "session_meta") || hasGatewayLines(head),
    },
    {
      id: "platform",
      weight: 2,
      origin: "`tools` and `platform` in the `session_meta` line",
      test: anyRecord((record) => record.role === "session_meta" && hasKeys(record, "tools", "platform")),
    },
  ],
  capabilities,
  grades,
  read: readGatewayLog,
};

const isTraceLine = (record: JsonObject): boolean => record.version === "hermes-agent";

const trace: Face = {
  id: "trace",
  title: {
    en: "the output of `hermes sessions export --format trace`",
    zh: "`hermes sessions export --format trace` 的输出",
  },
  indexKeys: ["parentUuid"],
  signals: [
    { id: "version", weight: 3, origin: "`version: hermes-agent`, 0.19", test: anyRecord(isTraceLine) },
    {
      id: "chained-message",
      weight: 3,
      origin: "`message`, `uuid` and `parentUuid` in such a line, 0.19",
      test: anyRecord((record) => isTraceLine(record) && hasKeys(record, "message", "uuid", "parentUuid")),
    },
  ],
  refines: ["claude-code"],
  capabilities: { ...capabilities, reasoning: false, signatures: false },
  grades: { SubagentLink: "derivable" },
  read: readTrace,
};

const SHAREGPT = {
  refines: ["sharegpt"],
  capabilities: { ...capabilities, signatures: false, callIds: false },
} as const;

const isSavedRun = (record: JsonObject): boolean => hasKeys(record, "conversations", "timestamp", "model", "completed");

const trajectory: Face = {
  id: "trajectory",
  title: { en: "a file of saved trajectories", zh: "保存的轨迹文件" },
  indexKeys: ["completed"],
  signals: [
    {
      id: "run",
      weight: 3,
      origin: "`timestamp`, `model` and `completed` beside `conversations`",
      test: anyRecord(isSavedRun),
    },
    {
      id: "preamble",
      weight: 3,
      origin: "the function-calling preamble in such a record; training sets have it too",
      test: anyRecord(
        (record) =>
          isSavedRun(record) &&
          Boolean(
            asString(asObjects(withMessageLists(record).conversations)[0]?.value)?.startsWith(
              "You are a function calling AI model",
            ),
          ),
      ),
    },
  ],
  ...SHAREGPT,
  grades: { ...grades, Session: "unavailable" },
  read: readTrajectories,
};

const batch: Face = {
  id: "batch",
  title: { en: "the output of a batch run", zh: "批量运行的输出" },
  indexKeys: ["toolsets_used"],
  signals: [
    {
      id: "tools",
      weight: 3,
      origin: "`toolsets_used` and `tool_stats` beside `conversations`",
      test: withKeys("conversations", "toolsets_used", "tool_stats"),
    },
    {
      id: "run",
      weight: 2,
      origin: "`prompt_index` and `api_calls` beside `conversations`",
      test: withKeys("conversations", "prompt_index", "api_calls"),
    },
  ],
  ...SHAREGPT,
  grades: { ...grades, Session: "derivable" },
  read: readBatch,
};

export const hermes: Source = {
  id: "hermes",
  name: "Hermes Agent",
  faces: [store, exported, snapshot, gatewayLog, trace, trajectory, batch],
  tools: {
    reads: [
      "read_file",
      "search_files",
      "web_search",
      "web_extract",
      "session_search",
      "skill_view",
      "skills_list",
      "vision_analyze",
      "browser_snapshot",
    ],
    writes: ["write_file", "patch", "skill_manage", "memory", "send_message"],
    shell: { terminal: "command" },
  },
  keptTwice: [
    /\/state\.db$/,
    /\/sessions\/(session_\w+\.json|\d{8}_\d{6}_\w+\.jsonl)$/,
    /\/(batch_\d+|trajectories)\.jsonl$/,
  ],
  homes(host) {
    const usual = host.platform === "win32" ? `${localAppData(host)}/hermes` : `${host.home}/.hermes`;
    const root = host.env.HERMES_HOME ?? usual;
    return [`${root}/state.db`, `${root}/profiles/*/state.db`];
  },
  companions: [/\/sessions\/(sessions|request_dump_[^/]+)\.json$/, /\/(checkpoint|statistics)\.json$/],
};
