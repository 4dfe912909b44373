import { asObject } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import {
  anyRecord,
  COMPACTS,
  type Face,
  firstRecord,
  hasKeys,
  RECORDS_ALL,
  type ReferenceFace,
  type Source,
} from "../contract.js";
import { isBareHeader, kinship, nearby } from "./files.js";
import { readRollout } from "./sessions.js";
import { readStream } from "./stream.js";

const rollout: Face = {
  id: "rollout",
  title: { en: "a session rollout", zh: "会话的 rollout" },
  indexKeys: ["payload"],
  signals: [
    {
      id: "session-meta",
      weight: 2,
      origin: "`session_meta` with `id` and `cli_version`, 0.66 to 0.177",
      test: anyRecord(
        ({ type, payload }) => type === "session_meta" && hasKeys(asObject(payload), "id", "cli_version"),
      ),
    },
    {
      id: "envelope",
      weight: 3,
      origin: "a typed `payload` in `response_item` or `event_msg`, 0.66 to 0.177",
      test: anyRecord(
        ({ type, payload }) => (type === "response_item" || type === "event_msg") && hasKeys(asObject(payload), "type"),
      ),
    },
  ],
  capabilities: RECORDS_ALL,
  grades: { ...COMPACTS, SubagentLink: "ok" },
  kinship,
  nearby,
  read: readRollout,
};

const bareLines: Face = {
  id: "bare-lines",
  title: { en: "an early rollout, whose items have no envelope", zh: "早期的 rollout，条目没有外层封装" },
  indexKeys: ["instructions", "record_type"],
  signals: [
    {
      id: "header",
      weight: 3,
      origin: "`id`, `timestamp` and `instructions` in the first line, before `session_meta`",
      test: firstRecord(isBareHeader),
    },
    {
      id: "state",
      weight: 2,
      origin: "`record_type: state` lines, before `session_meta`",
      test: anyRecord((record) => record.record_type === "state"),
    },
  ],
  capabilities: { ...RECORDS_ALL, usagePerReply: false },
  read: readRollout,
};

const stream: Face = {
  id: "stream",
  title: { en: "the output of `codex exec --json`", zh: "`codex exec --json` 的输出" },
  indexKeys: ["thread_id", "item"],
  signals: [
    {
      id: "thread",
      weight: 3,
      origin: "`thread.started` with `thread_id`, 0.177",
      test: anyRecord((record) => record.type === "thread.started" && "thread_id" in record),
    },
    {
      id: "item",
      weight: 3,
      origin: "`item.started` or `item.completed` with an `item`, 0.177",
      test: anyRecord(
        ({ type, item }) => (type === "item.started" || type === "item.completed") && hasKeys(asObject(item), "id"),
      ),
    },
    {
      id: "turn",
      weight: 2,
      origin: "`turn.started` before the items, 0.177",
      test: anyRecord(({ type }) => type === "turn.started"),
    },
  ],
  capabilities: { ...RECORDS_ALL, prompts: false, usagePerReply: false, signatures: false },
  grades: { SubagentLink: "ok" },
  read: readStream,
};

/** A list whose records have these keys and no others. */
function listing(id: string, title: Wording, fileName: string, keys: readonly string[]): ReferenceFace {
  return {
    id,
    title,
    indexKeys: keys,
    signals: [
      {
        id: "fields",
        weight: 3,
        origin: `only ${keys.join(", ")} in each line of ${fileName}`,
        test: firstRecord((record) => hasKeys(record, ...keys) && Object.keys(record).length === keys.length),
      },
      { id: "name", weight: 1, origin: `the name ${fileName}`, test: ({ file }) => file.baseName.endsWith(fileName) },
    ],
    instead: {
      en: `It holds no replies. Bring the rollouts from the sessions folder beside ${fileName} instead.`,
      zh: `其中没有回复。请改为提供 ${fileName} 旁边 sessions 文件夹中的 rollout 文件。`,
    },
  };
}

export const codex: Source = {
  id: "codex",
  name: "Codex CLI",
  faces: [
    rollout,
    bareLines,
    stream,
    listing("prompt-history", { en: "the list of typed prompts", zh: "提问历史" }, "history.jsonl", [
      "session_id",
      "ts",
      "text",
    ]),
    listing("session-index", { en: "the index of session names", zh: "会话名称索引" }, "session_index.jsonl", [
      "id",
      "thread_name",
      "updated_at",
    ]),
  ],
  tools: {
    reads: [
      "view_image",
      "tool_search",
      "web_search",
      "list_agents",
      "list_agent_models",
      "wait",
      "wait_agent",
      "sleep",
      "read_file",
      "list_dir",
      "grep_files",
      "list_mcp_resources",
      "read_mcp_resource",
    ],
    writes: ["apply_patch", "file_change", "send_message", "send_input", "interrupt_agent", "close_agent"],
    shell: {
      exec_command: "cmd",
      shell: "command",
      shell_command: "command",
      local_shell: "command",
      command_execution: "command",
    },
  },
  homes: ({ env, home }) =>
    ["sessions", "archived_sessions"].map((name) => `${env.CODEX_HOME ?? `${home}/.codex`}/${name}`),
  companions: [
    /\/(history|session_index)\.jsonl$/,
    /\/(state|logs|thread_history)_\d+\.sqlite(-wal|-shm)?$/,
    /\/\.codex\/(?!(sessions|archived_sessions|worktrees)\/)/,
  ],
};
