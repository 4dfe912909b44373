import { asObject, isObject, type JsonObject } from "../../base/json.js";
import {
  anyRecord,
  COMPACTS,
  type Face,
  hasKeys,
  hasTable,
  RECORDS_ALL,
  type ReferenceFace,
  type Source,
} from "../contract.js";
import { kinship } from "./forks.js";
import { readSession, readStream } from "./session.js";

const isEnveloped = (record: JsonObject): boolean =>
  typeof record.type === "string" &&
  /^(session|user|assistant|tool)\./.test(record.type) &&
  isObject(record.data) &&
  hasKeys(record, "id", "parentId", "timestamp");

const conversation = {
  id: "conversation",
  weight: 2,
  origin: "`user.message` or `assistant.message` with `data.content`, `id` and `parentId`, 1.0.20 to 1.0.102",
  test: anyRecord(
    (record) =>
      (record.type === "user.message" || record.type === "assistant.message") &&
      isEnveloped(record) &&
      hasKeys(asObject(record.data), "content"),
  ),
} as const;

const grades = { ...COMPACTS, SubagentLink: "ok" } as const;

const events: Face = {
  id: "events",
  title: { en: "a session's event log", zh: "会话的事件日志" },
  indexKeys: ["data"],
  signals: [
    {
      id: "producer",
      weight: 3,
      origin: "`producer: copilot-agent` on `session.start`, 1.0.20 to 1.0.102",
      test: anyRecord(({ type, data }) => type === "session.start" && asObject(data).producer === "copilot-agent"),
    },
    {
      id: "envelope",
      weight: 2,
      origin: "dotted types with `data`, `id`, `parentId` and `timestamp`, 1.0.20 to 1.0.102",
      test: anyRecord(isEnveloped),
    },
    conversation,
  ],
  capabilities: RECORDS_ALL,
  grades,
  kinship,
  read: readSession,
};

const stream: Face = {
  id: "stream",
  title: { en: "the output of `copilot -p --output-format json`", zh: "`copilot -p --output-format json` 的输出" },
  indexKeys: ["parentId"],
  signals: [
    {
      id: "ephemeral",
      weight: 3,
      origin: "`ephemeral: true` on an event, 1.0.102",
      test: anyRecord((record) => record.ephemeral === true && isEnveloped(record)),
    },
    conversation,
  ],
  capabilities: { ...RECORDS_ALL, usagePerReply: false },
  grades,
  read: readStream,
};

const shared: ReferenceFace = {
  id: "share",
  title: { en: "the `--share` Markdown", zh: "分享文件（由 `--share` 导出的 Markdown）" },
  signals: [
    {
      id: "heading",
      weight: 3,
      origin: "the heading `Copilot CLI Session`, 1.0.102",
      test: ({ text }) => /^\s*# .{0,4}Copilot CLI Session\n/.test(text.slice(0, 100)),
    },
    {
      id: "session-id",
      weight: 2,
      origin: "`Session ID` in the opening note, 1.0.102",
      test: ({ text }) => text.slice(0, 400).includes("> - **Session ID:**"),
    },
  ],
  instead: {
    en: "It has no call ids, models or usage. Bring the session's events.jsonl from ~/.copilot/session-state instead.",
    zh: "其中没有调用 ID、模型和用量。请改为提供 ~/.copilot/session-state 中该会话的 events.jsonl。",
  },
};

const searchIndex: ReferenceFace = {
  id: "index",
  title: { en: "the search index session-store.db", zh: "搜索索引 session-store.db" },
  indexKeys: ["turns", "assistant_usage_events"],
  signals: [
    {
      id: "turns",
      weight: 3,
      origin: "the table `turns`, 1.0.102",
      test: hasTable("turns", "turn_index", "user_message", "assistant_response"),
    },
    {
      id: "usage-events",
      weight: 2,
      origin: "the table `assistant_usage_events`, 1.0.102",
      test: hasTable("assistant_usage_events"),
    },
  ],
  instead: {
    en: "It has no tool calls. Bring the session-state folder beside it instead.",
    zh: "其中没有工具调用。请改为提供旁边的 session-state 文件夹。",
  },
};

export const copilotCli: Source = {
  id: "copilot-cli",
  name: "GitHub Copilot CLI",
  faces: [events, stream, shared, searchIndex],
  tools: {
    finishes: ["task_complete"],
    reads: [
      "view",
      "grep",
      "glob",
      "read_bash",
      "list_bash",
      "read_agent",
      "list_agents",
      "session_store_sql",
      "fetch_copilot_cli_documentation",
      "skill",
    ],
    writes: ["create", "edit", "stop_bash", "write_agent"],
    shell: { bash: "command", powershell: "command" },
  },
  homes: ({ env, home }) => [`${env.COPILOT_HOME ?? `${home}/.copilot`}/session-state`],
  companions: [
    /\/(workspace\.yaml|session-store\.db(-wal|-shm)?|inuse\.\d+\.lock|checkpoints\/[^/]+\.md)$/,
    /\/session-state\/[^/]+\/(?!events\.jsonl)./,
  ],
};
