// Qwen Code is a fork of Gemini CLI. Its stream copies Claude Code's, and is read by that reader with a dialect.
import { asObject, asObjects, type JsonObject } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import { unlessZero } from "../../model/usage.js";
import { CLAUDE_STREAM, isInitOf, readStream, type StreamDialect } from "../claude-code/stream.js";
import { anyRecord, COMPACTS, type Face, firstRecord, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { geminiFailure } from "../shared/gemini.js";
import { joinedIds } from "../shared/session-ids.js";
import { readUsage } from "../shared/usage.js";
import { readExport } from "./export.js";
import { kinship, nearby, readTranscript, sideFiles } from "./transcript.js";

const hasParts = ({ message }: JsonObject): boolean => Array.isArray(asObject(message).parts);

const transcript: Face = {
  id: "transcript",
  title: { en: "a session transcript", zh: "会话记录" },
  indexKeys: [["message", "parts"], "systemPayload"],
  signals: [
    {
      id: "chained-parts",
      weight: 3,
      origin: "`message.parts` beside `uuid`, `parentUuid` and `sessionId`, 0.14 to 0.24",
      test: anyRecord((record) => hasParts(record) && hasKeys(record, "uuid", "parentUuid", "sessionId")),
    },
    {
      id: "own-record",
      weight: 2,
      origin: "the role `model`, or `systemPayload`, in a chained record, 0.14 to 0.24",
      test: anyRecord(
        (record) => "parentUuid" in record && (asObject(record.message).role === "model" || "systemPayload" in record),
      ),
    },
  ],
  vetoes: [
    {
      id: "content",
      origin: "`message.content`, which Claude Code writes in the same envelope",
      test: anyRecord(({ message }) => asObject(message).content !== undefined),
    },
  ],
  capabilities: RECORDS_ALL,
  grades: { ...COMPACTS, SubagentLink: "ok" },
  kinship,
  joinedIds,
  sideFiles,
  nearby,
  read: readTranscript,
};

/** Its `result` line also counts earlier runs and subagents, so it states no total of the main thread's. */
const QWEN_STREAM: StreamDialect = {
  versionKey: "qwen_code_version",
  permissionKey: "permission_mode",
  splitsReplies: true,
  notices: [
    "continue_turn_failed",
    "retry",
    "session_end",
    "session_recording_degraded",
    "session_start",
    "worktree_restored",
    "worktree_started",
  ],
  failureOf: geminiFailure,
  // Zeros stand for "not known". The input count includes the cache.
  replyUsage: (value) => unlessZero(readUsage(value)) ?? {},
  result: { isRunning: true, usage: readUsage },
};

/** Where a tool has a text for the screen, the stream gives that, and does not say so. Only an error is as it was sent. */
function markDisplayed(main: Thread): void {
  const threads = new Set([main]);
  for (const { messages, links } of threads) {
    for (const {
      role,
      parts: [result],
    } of messages)
      if (role === "tool" && result && !result.isError) result.inexact = true;
    for (const { details } of links) if (details.child) threads.add(details.child);
  }
}

const stream: Face = {
  id: "stream",
  title: { en: "the output of `qwen -o stream-json`", zh: "`qwen -o stream-json` 的输出" },
  indexKeys: ["qwen_code_version", "parent_tool_use_id"],
  signals: [
    {
      id: "init",
      weight: 3,
      origin: "`qwen_code_version` on `system/init`, 0.24",
      test: anyRecord((record) => isInitOf(QWEN_STREAM, record) && "qwen_code_version" in record),
    },
    {
      id: "own-id",
      weight: 2,
      origin: "`message.id` equal to `uuid`, beside `parent_tool_use_id`, 0.24",
      test: anyRecord(
        (record) => hasKeys(record, "uuid", "parent_tool_use_id") && asObject(record.message).id === record.uuid,
      ),
    },
  ],
  vetoes: [
    {
      id: "claude-init",
      origin: "`claude_code_version` or `permissionMode`, which Claude Code writes in the same stream",
      test: anyRecord((record) => isInitOf(CLAUDE_STREAM, record)),
    },
  ],
  capabilities: { ...RECORDS_ALL, prompts: false, usagePerReply: false },
  grades: { ...COMPACTS, SubagentLink: "ok" },
  *read(file, context) {
    for (const session of readStream(file, context, QWEN_STREAM)) {
      markDisplayed(session.main);
      yield session;
    }
  },
};

const isExported = (record: JsonObject): boolean => hasParts(record) && "uuid" in record && !("parentUuid" in record);

const exported: Face = {
  id: "export",
  title: { en: "the output of `/export json` or `/export jsonl`", zh: "`/export json` 或 `/export jsonl` 的输出" },
  indexKeys: ["sessionId", "uuid", "messages"],
  signals: [
    {
      id: "metadata",
      weight: 3,
      origin: "`exportTime` and `promptCount` in the metadata, 0.24",
      test: firstRecord(
        (record) => "sessionId" in record && hasKeys(asObject(record.metadata ?? record), "exportTime", "promptCount"),
      ),
    },
    {
      id: "unchained-parts",
      weight: 2,
      origin: "`message.parts` beside `uuid`, with no `parentUuid`, 0.24",
      test: anyRecord((record) => isExported(record) || asObjects(record.messages).some(isExported)),
    },
  ],
  capabilities: { ...RECORDS_ALL, usagePerReply: false, signatures: false },
  read: readExport,
};

export const qwenCode: Source = {
  id: "qwen-code",
  name: "Qwen Code",
  faces: [transcript, stream, exported],
  tools: {
    reads: [
      "read_file",
      "read_many_files",
      "glob",
      "grep_search",
      "list_directory",
      "web_fetch",
      "web_search",
      "read_mcp_resource",
      "tool_search",
      "skill",
    ],
    writes: ["edit", "write_file", "notebook_edit", "todo_write", "save_memory", "cron_create", "cron_delete"],
    shell: { run_shell_command: "command", monitor: "command" },
  },
  homes: ({ env, home }) => [`${env.QWEN_RUNTIME_DIR ?? env.QWEN_HOME ?? `${home}/.qwen`}/projects`],
  companions: [
    /\/agent-[^/]+\.meta\.json$/,
    /\/chats\/(archive\/)?[^/]+\.((runtime|worktree)\.json|ledger\.jsonl)$/,
    /\/\.qwen\/(?!(projects|worktrees)\/)/,
  ],
};
