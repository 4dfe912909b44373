import { asArray, asObjects, type JsonObject } from "../../base/json.js";
import type { Head } from "../../input/head.js";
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
import { agentThatOpens } from "../shared/gemini.js";
import { readCheckpoint } from "./checkpoint.js";
import { kinship, nearby, readSession, sessionIds } from "./session.js";
import { readStream } from "./stream.js";

const isReply = (record: JsonObject): boolean => record.type === "gemini" && hasKeys(record, "id", "content");

const session: Face = {
  id: "session",
  title: { en: "a recorded session", zh: "录制的会话" },
  indexKeys: ["projectHash", "messages", "content"],
  signals: [
    {
      id: "header",
      weight: 3,
      origin: "`sessionId`, `projectHash` and `startTime`, 2025 to 0.72",
      test: anyRecord((record) => hasKeys(record, "sessionId", "projectHash", "startTime")),
    },
    {
      id: "reply",
      weight: 2,
      origin: "a message of the type `gemini`, 2025 to 0.72",
      test: anyRecord((record) => isReply(record) || asObjects(record.messages).some(isReply)),
    },
  ],
  vetoes: [
    {
      id: "fork",
      origin: "a message of the type `qwen`, which early Qwen Code writes under the same header",
      test: firstRecord(({ messages }) => asObjects(messages).some(({ type }) => type === "qwen")),
    },
  ],
  capabilities: { ...RECORDS_ALL, signatures: false },
  grades: { ...COMPACTS, CompactionRecord: "derivable", SubagentLink: "ok" },
  kinship,
  joinedIds: sessionIds,
  nearby,
  read: readSession,
};

const stream: Face = {
  id: "stream",
  title: { en: "the output of `gemini -o stream-json`", zh: "`gemini -o stream-json` 的输出" },
  indexKeys: ["session_id", "tool_id", "role"],
  signals: [
    {
      id: "init",
      weight: 3,
      origin: "an `init` line with `session_id`, `model` and `timestamp` and no `subtype`, 0.72",
      test: anyRecord(
        (record) =>
          record.type === "init" && hasKeys(record, "session_id", "model", "timestamp") && !("subtype" in record),
      ),
    },
    {
      id: "event",
      weight: 3,
      origin: "`tool_id` beside `tool_name`, or a `message` line with `role` and `content`, 0.72",
      test: anyRecord(
        (record) =>
          hasKeys(record, "tool_id", "tool_name") ||
          (record.type === "message" && hasKeys(record, "role", "content", "timestamp")),
      ),
    },
  ],
  capabilities: { ...RECORDS_ALL, usagePerReply: false, reasoning: false, signatures: false },
  read: readStream,
};

/** Early versions save the list with nothing around it. */
const historyIn = ({ records, values }: Head): readonly unknown[] =>
  records[0]?.parts === undefined ? asArray(records[0]?.history) : values;

const checkpoint: Face = {
  id: "checkpoint",
  title: { en: "a checkpoint from `/chat save`", zh: "`/chat save` 保存的检查点" },
  indexKeys: ["history", "parts"],
  signals: [
    {
      id: "auth-type",
      weight: 3,
      origin: "`authType` beside `history`, 0.72, or its account of the workspace as the first content, 0.1 to 0.72",
      test: (head) =>
        hasKeys(head.records[0] ?? {}, "history", "authType") || agentThatOpens(historyIn(head)) === "Gemini CLI",
    },
    {
      id: "history",
      weight: 2,
      origin: "`role` and `parts` in `history`, 0.72, or in a bare list, 0.1",
      test: (head) => asObjects(historyIn(head)).some((turn) => hasKeys(turn, "role", "parts")),
    },
  ],
  capabilities: { ...RECORDS_ALL, usagePerReply: false, callIds: false },
  grades: { ...COMPACTS, CompactionRecord: "derivable", Session: "unavailable" },
  read: readCheckpoint,
};

const promptLog: ReferenceFace = {
  id: "prompt-log",
  title: { en: "the list of typed prompts", zh: "提问历史" },
  indexKeys: ["messageId"],
  signals: [
    {
      id: "numbered",
      weight: 3,
      origin: "a numeric `messageId` beside `sessionId` in logs.json, 0.72",
      test: firstRecord(
        (record) =>
          typeof record.messageId === "number" &&
          "sessionId" in record &&
          record.type === "user" &&
          typeof record.message === "string",
      ),
    },
    {
      id: "name",
      weight: 1,
      origin: "the name logs.json, 0.72",
      test: ({ file }) => file.baseName.endsWith("logs.json"),
    },
  ],
  instead: { en: "Bring the sessions from the chats folder instead.", zh: "请改为提供 chats 文件夹中的会话。" },
};

export const geminiCli: Source = {
  id: "gemini-cli",
  name: "Gemini CLI",
  faces: [session, stream, checkpoint, promptLog],
  tools: {
    reads: [
      "read_file",
      "read_many_files",
      "list_directory",
      "glob",
      "grep_search",
      "search_file_content",
      "web_fetch",
      "google_web_search",
      "get_internal_docs",
      "list_background_processes",
      "read_background_output",
    ],
    writes: ["replace", "write_file", "save_memory"],
    shell: { run_shell_command: "command" },
  },
  keptTwice: [
    /(\/[0-9a-f]{64})?\/chats\/session-[\dT-]+-\w{8}\.jsonl?$/,
    /\/(checkpoint(-[^/]+)?|checkpoints\/[^/]+)\.json$/,
  ],
  homes({ env, home, platform }) {
    const root = env.GEMINI_CLI_HOME ?? home;
    // The sandbox of macOS may write only to the cache.
    return [root, ...(platform === "darwin" ? [`${root}/.cache`] : [])].map((each) => `${each}/.gemini/tmp/*/chats`);
  },
  companions: [
    /\/(logs\.json(\.\w+\.\d+\.bak)?|\.project_root|shell_history|compression_state\.json)$/,
    /\/\.extraction(\.lock|-state\.json)$/,
    /\/(tool-outputs|\.gemini\/tmp\/bin)\//,
    /\/\.gemini\/tmp\/[^/]+\/(checkpoints|logs|memory|([^/]+\/)?(plans|tracker|tasks))\//,
    /\/\.gemini\/(?!(tmp|worktrees)\/)/,
  ],
};
