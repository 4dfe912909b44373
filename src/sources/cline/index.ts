import { asArray, asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import type { InputFile } from "../../input/file.js";
import type { Head } from "../../input/head.js";
import {
  anyRecord,
  COMPACTS,
  type Face,
  firstRecord,
  type Host,
  hasKeys,
  RECORDS_ALL,
  type ReferenceFace,
  type Source,
} from "../contract.js";
import { contentBlocks } from "../shared/anthropic.js";
import { editorsFolder } from "../shared/folders.js";
import { compactionFileOf, displayFileOf, kinship, manifestFileOf, metadataFileOf, rewritesFileOf } from "./files.js";
import { readSession } from "./session.js";
import { readStream } from "./stream.js";
import { readTask } from "./task.js";
import { TOOLS } from "./tools.js";

const present = (...files: (InputFile | undefined)[]): InputFile[] => files.filter((file) => file !== undefined);

const session: Face = {
  id: "session",
  title: { en: "the messages of a CLI session", zh: "命令行会话的消息" },
  indexKeys: ["messages"],
  signals: [
    {
      id: "envelope",
      weight: 3,
      origin: "`version`, `updated_at`, `agent` and `sessionId` beside `messages`, 3.0",
      test: firstRecord((record) => hasKeys(record, "version", "updated_at", "agent", "sessionId", "messages")),
    },
    {
      id: "model-info",
      weight: 2,
      origin: "`modelInfo` and `ts` on a message, 3.0",
      test: firstRecord(({ messages }) => asArray(messages).some((item) => hasKeys(asObject(item), "modelInfo", "ts"))),
    },
  ],
  capabilities: { ...RECORDS_ALL, signatures: false },
  grades: { ...COMPACTS, SubagentLink: "derivable" },
  kinship,
  sideFiles: (file) => present(manifestFileOf(file), compactionFileOf(file)),
  nearby: (file) => file.filesIn(".").filter(({ stem }) => /\.messages$/i.test(stem)),
  read: readSession,
};

const stream: Face = {
  id: "stream",
  title: { en: "the output of `cline --json`", zh: "`cline --json` 的输出" },
  indexKeys: ["event", "hookEventName"],
  signals: [
    {
      id: "agent-event",
      weight: 3,
      origin: "`agent_event` with `ts` and `event.conversationId`, 3.0",
      test: anyRecord(({ type, ts, event }) => type === "agent_event" && !!ts && "conversationId" in asObject(event)),
    },
    {
      id: "hook-event",
      weight: 2,
      origin: "`hook_event` with `hookEventName` and `taskId`, 3.0",
      test: anyRecord((record) => record.type === "hook_event" && hasKeys(record, "hookEventName", "taskId")),
    },
  ],
  capabilities: { ...RECORDS_ALL, prompts: false, signatures: false },
  grades: { Session: "unavailable", SubagentLink: "derivable" },
  read: readStream,
};

function says({ role, content }: JsonObject, opening: RegExp): boolean {
  return role === "user" && contentBlocks(content).some(({ text }) => opening.test(asString(text) ?? ""));
}

const hasEnvironment = (record: JsonObject): boolean => says(record, /^<environment_details>/);
const opensTask = (record: JsonObject): boolean => says(record, /^<(task|user_message)>/) && hasEnvironment(record);

/** Histories that were joined are a list on each line. */
const messagesIn = ({ values }: Head): JsonObject[] => asObjects(values.flat());

const task: Face = {
  id: "task",
  title: { en: "a task of the Cline or Roo Code extension", zh: "Cline 或 Roo Code 扩展的任务" },
  indexKeys: ["role"],
  signals: [
    {
      id: "wrapped-task",
      weight: 3,
      origin: "`<task>` or `<user_message>` and `<environment_details>` as blocks of the first message, 2025 to 2026",
      test: (head) => messagesIn(head).slice(0, 1).some(opensTask),
    },
    {
      id: "environment",
      weight: 2,
      origin: "a block of `<environment_details>`, 2025 to 2026",
      test: (head) => messagesIn(head).some(hasEnvironment),
    },
  ],
  capabilities: { ...RECORDS_ALL, signatures: false, callIds: false },
  grades: { ...COMPACTS, SubagentLink: "derivable" },
  sideFiles: (file) => present(displayFileOf(file), metadataFileOf(file), rewritesFileOf(file)),
  read: readTask,
};

const webPage: ReferenceFace = {
  id: "export",
  title: { en: "the web page of `cline history export`", zh: "网页（由 `cline history export` 导出）" },
  signals: [
    {
      id: "title",
      weight: 3,
      origin: "a session id and `Conversation Export` as the title, 3.0",
      test: ({ text }) => /<title>\d{13}_\w+ - Conversation Export</.test(text.slice(0, 600)),
    },
    { id: "dots", weight: 1, origin: "the class `dots-nav`, 3.0", test: ({ text }) => text.includes("dots-nav-btn") },
  ],
  instead: {
    en: "It is formatted for reading. Bring the session's folder from ~/.cline/data/sessions instead.",
    zh: "它是为阅读而排版的。请改为提供 ~/.cline/data/sessions 中该会话的文件夹。",
  },
};

const compacted: ReferenceFace = {
  id: "compacted",
  title: { en: "the compacted context of a session", zh: "上下文压缩文件" },
  indexKeys: ["source_message_count", "source_last_message_key"],
  signals: [
    {
      id: "source-count",
      weight: 3,
      origin: "`source_message_count` beside `messages`, 3.0",
      test: firstRecord((record) => hasKeys(record, "source_message_count", "messages")),
    },
    {
      id: "source-key",
      weight: 2,
      origin: "`source_last_message_key` beside `messages`, 3.0",
      test: firstRecord((record) => hasKeys(record, "source_last_message_key", "messages")),
    },
  ],
  instead: {
    en: "Bring the session's folder, or the .messages.json file that lies beside this one.",
    zh: "请提供该会话的文件夹，或与此文件放在一起的 .messages.json 文件。",
  },
};

const display: ReferenceFace = {
  id: "display",
  title: { en: "what the extension showed of a task", zh: "任务界面记录" },
  indexKeys: ["say"],
  signals: [
    {
      id: "request",
      weight: 3,
      origin: "`say: api_req_started` in ui_messages.json, 2025 to 2026",
      test: anyRecord(({ say }) => say === "api_req_started"),
    },
    {
      id: "say",
      weight: 1,
      origin: "`ts` and `say` in ui_messages.json, 2025 to 2026",
      test: firstRecord((record) => hasKeys(record, "ts", "say")),
    },
  ],
  instead: {
    en: "Bring the whole task folder, with api_conversation_history.json, instead.",
    zh: "请改为提供整个任务文件夹，其中要有 api_conversation_history.json。",
  },
};

function homes(host: Host): string[] {
  const { env, home } = host;
  const data = env.CLINE_DATA_DIR ?? `${env.CLINE_DIR ?? `${home}/.cline`}/data`;

  const extensions = ["saoudrizwan.claude-dev", "rooveterinaryinc.roo-cline"];
  // In a remote window, the editor's server keeps them.
  const editors = [`${editorsFolder(host)}/*`, `${home}/.*-server*/data`];
  return [
    env.CLINE_SESSION_DATA_DIR ?? `${data}/sessions`,
    ...editors.flatMap((editor) => extensions.map((extension) => `${editor}/User/globalStorage/${extension}/tasks`)),
    `${data}/tasks`,
  ];
}

export const cline: Source = {
  id: "cline",
  name: "Cline and Roo Code",
  faces: [session, stream, task, webPage, compacted, display],
  tools: TOOLS,
  homes,
  companions: [
    /\/(tasks\/_index|state\/taskHistory)\.json$/,
    /\/db\/sessions\.db(-wal|-shm)?$/,
    /\/(\d{13}_\w+)\/\1\.json$/,
    /\/tasks\/[^/]+\/(task_metadata\.json|settings\.json|context_history\.json|history_item\.json|focus_chain_[^/]+|checkpoints\/.{1,1024})$/,
  ],
};
