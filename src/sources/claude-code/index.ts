import { asObject, type JsonObject } from "../../base/json.js";
import { anyRecord, COMPACTS, type Face, hasKeys, RECORDS_ALL, type ReferenceFace, type Source } from "../contract.js";
import { xdgConfig } from "../shared/folders.js";
import { joinedIds } from "../shared/session-ids.js";
import { kinship, nearby, sideFiles } from "./files.js";
import { CLAUDE_STREAM, isInitOf, readStream } from "./stream.js";
import { readTranscript } from "./transcript.js";

function isMessage({ type, message }: JsonObject): boolean {
  return (
    (type === "user" || type === "assistant") &&
    asObject(message).role === type &&
    asObject(message).content !== undefined
  );
}

const transcript: Face = {
  id: "transcript",
  title: { en: "a session transcript", zh: "会话记录" },
  indexKeys: ["parentUuid", "isSidechain"],
  signals: [
    {
      id: "chained-message",
      weight: 3,
      origin: "`message.content` beside `uuid`, `parentUuid` and `sessionId`, 1.0 to 2.1",
      test: anyRecord((record) => isMessage(record) && hasKeys(record, "uuid", "parentUuid", "sessionId")),
    },
    {
      id: "envelope",
      weight: 2,
      origin: "`userType`, `isSidechain` and `version`, 1.0 to 2.1",
      test: anyRecord((record) => hasKeys(record, "userType", "isSidechain", "version")),
    },
  ],
  vetoes: [
    {
      id: "parts",
      origin: "`message.parts`, which Qwen Code writes in the same envelope",
      test: anyRecord(({ message }) => Array.isArray(asObject(message).parts)),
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

const stream: Face = {
  id: "stream",
  title: {
    en: "the output of `claude -p --output-format stream-json`",
    zh: "`claude -p --output-format stream-json` 的输出",
  },
  indexKeys: ["subtype", "parent_tool_use_id"],
  signals: [
    {
      id: "init",
      weight: 3,
      origin: "`claude_code_version` or `permissionMode` on `system/init`, 2.1",
      test: anyRecord((record) => isInitOf(CLAUDE_STREAM, record)),
    },
    {
      id: "stream-message",
      weight: 2,
      origin: "`message` beside `session_id` and `parent_tool_use_id`, 2.1",
      test: anyRecord((record) => isMessage(record) && hasKeys(record, "session_id", "parent_tool_use_id")),
    },
  ],
  vetoes: [
    {
      id: "qwen-init",
      origin: "`qwen_code_version`, which Qwen Code writes in the same stream",
      test: anyRecord((record) => hasKeys(record, "qwen_code_version")),
    },
  ],
  capabilities: { ...RECORDS_ALL, prompts: false, usagePerReply: false },
  grades: { ...COMPACTS, SubagentLink: "ok" },
  read: readStream,
};

const screenDump: ReferenceFace = {
  id: "export",
  title: { en: "the `/export` screen dump", zh: "屏幕文本（由 `/export` 导出）" },
  signals: [
    {
      id: "banner",
      weight: 3,
      origin: "the logo and version in the first line, 2.1",
      test: ({ text }) => /▐▛█.{0,30}Claude Code v\d/.test(text.slice(0, 400)),
    },
    { id: "bullets", weight: 2, origin: "replies behind `●` or `⏺`, 2.1", test: ({ text }) => /^[●⏺] /m.test(text) },
  ],
  instead: {
    en: "It collapses the tool calls. Bring the session's .jsonl file from ~/.claude/projects instead.",
    zh: "其中的工具调用已被折叠。请改为提供 ~/.claude/projects 中该会话的 .jsonl 文件。",
  },
};

const promptHistory: ReferenceFace = {
  id: "prompt-history",
  title: { en: "the list of typed prompts", zh: "提问历史" },
  indexKeys: ["display"],
  signals: [
    {
      id: "pasted",
      weight: 3,
      origin: "`display` and `pastedContents` in history.jsonl, 2.1",
      test: anyRecord((record) => hasKeys(record, "display", "pastedContents")),
    },
    {
      id: "project",
      weight: 1,
      origin: "`display` and `project` in history.jsonl, 2.1",
      test: anyRecord((record) => hasKeys(record, "display", "project")),
    },
  ],
  instead: {
    en: "Bring the sessions from the projects folder beside it instead.",
    zh: "请改为提供旁边 projects 文件夹中的会话。",
  },
};

export const claudeCode: Source = {
  id: "claude-code",
  name: "Claude Code",
  faces: [transcript, stream, screenDump, promptHistory],
  tools: {
    reads: [
      "Read",
      "Grep",
      "Glob",
      "LS",
      "NotebookRead",
      "ToolSearch",
      "ListAgents",
      "WebFetch",
      "WebSearch",
      "TaskList",
      "TaskGet",
      "TaskOutput",
      "BashOutput",
    ],
    writes: [
      "Edit",
      "MultiEdit",
      "Write",
      "NotebookEdit",
      "CronCreate",
      "CronDelete",
      "EnterWorktree",
      "ExitWorktree",
      "SendMessage",
      "TaskStop",
      "KillShell",
    ],
    shell: { Bash: "command", PowerShell: "command", Monitor: "command" },
  },
  homes(host) {
    const named = host.env.CLAUDE_CONFIG_DIR;
    // Some releases of 1.0 used the second.
    const roots = named === undefined ? [`${host.home}/.claude`, `${xdgConfig(host)}/claude`] : [named];
    return roots.map((root) => `${root}/projects`);
  },
  companions: [
    /\/(sessions-index|bridge-pointer|custom-title|ccr-tip|(remote-)?agent-[^/]+\.meta)\.json$/,
    /\/(tool-results|memory|session-memory)\/[^/]+(?<!\.jsonl)$/,
    /\/workflows\/(wf_[^/]+\.json|wf_[^/]+\/journal\.jsonl|scripts\/[^/]+\.js)$/,
    /\/model-calls\/calls\.jsonl\.record$/,
    // A worktree is a copy of the user's project, and may hold logs.
    /\/\.claude\/(?!(projects|worktrees)\/)/,
  ],
};
