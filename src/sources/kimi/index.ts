import { asObject, isObject, type JsonObject } from "../../base/json.js";
import { anyRecord, COMPACTS, type Face, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { kinship, nearby, sideFiles } from "./files.js";
import { readContext } from "./python-context.js";
import { contextFiles, pythonKinship, readPythonWire, subagentWires } from "./python-wire.js";
import { readSession } from "./session.js";
import { readStream } from "./stream.js";

const CODE_RECORD = /^(context\.append_(message|loop_event)|turn\.prompt|profile\.bind|config\.update)$/;
const PYTHON_EVENT = /^(TurnBegin|StepBegin|ContentPart|ToolCall|ToolResult|StatusUpdate)$/;

const isHeader = (record: JsonObject): boolean => record.type === "metadata" && hasKeys(record, "protocol_version");
const isOwnRow = ({ role, id, token_count }: JsonObject): boolean =>
  role === "_system_prompt" ||
  (role === "_checkpoint" && id !== undefined) ||
  (role === "_usage" && token_count !== undefined);

const wire: Face = {
  id: "wire",
  title: { en: "an agent's wire log", zh: "智能体的 wire 日志" },
  indexKeys: ["time", "protocol_version"],
  signals: [
    {
      id: "dotted-record",
      weight: 3,
      origin: "`context.append_message`, `turn.prompt` or `profile.bind` with a `time`, protocols 1.4 and 1.5",
      test: anyRecord(
        ({ type, time }) => typeof time === "number" && typeof type === "string" && CODE_RECORD.test(type),
      ),
    },
    {
      id: "header",
      weight: 2,
      origin: "`metadata` with `protocol_version` and `created_at`, protocols 1.4 and 1.5",
      test: anyRecord((record) => isHeader(record) && hasKeys(record, "created_at")),
    },
  ],
  capabilities: RECORDS_ALL,
  grades: { ...COMPACTS, Step: "ok", SubagentLink: "ok" },
  kinship,
  sideFiles,
  nearby,
  read: readSession,
};

const stream: Face = {
  id: "stream",
  title: {
    en: "the output of `kimi -p --output-format stream-json`",
    zh: "`kimi -p --output-format stream-json` 的输出",
  },
  indexKeys: ["role"],
  signals: [
    {
      id: "meta-line",
      weight: 3,
      origin: "`system.version` or `session.resume_hint` in the role `meta`, 2.1",
      test: anyRecord(
        ({ role, type }) => role === "meta" && (type === "system.version" || type === "session.resume_hint"),
      ),
    },
    {
      id: "version",
      weight: 1,
      origin: "`version` in the role `meta`, 2.1",
      test: anyRecord((record) => record.role === "meta" && hasKeys(record, "version")),
    },
  ],
  capabilities: {
    ...RECORDS_ALL,
    plainResults: true,
    prompts: false,
    usagePerReply: false,
    reasoning: false,
    signatures: false,
  },
  read: readStream,
};

const pythonWire: Face = {
  id: "python-wire",
  title: { en: "a wire log of the Python CLI", zh: "Python 版命令行的 wire 日志" },
  indexKeys: ["timestamp", "protocol_version"],
  signals: [
    {
      id: "event",
      weight: 3,
      origin: "`message.type` such as `TurnBegin` with a `payload`, beside `timestamp`, protocol 1.4",
      test: anyRecord(({ timestamp, message }) => {
        const { type, payload } = asObject(message);
        return (
          typeof timestamp === "number" && isObject(payload) && typeof type === "string" && PYTHON_EVENT.test(type)
        );
      }),
    },
    {
      id: "header",
      weight: 2,
      origin: "`metadata` with `protocol_version` and no `created_at`, protocol 1.4",
      test: anyRecord((record) => isHeader(record) && !hasKeys(record, "created_at")),
    },
  ],
  capabilities: RECORDS_ALL,
  grades: { ...COMPACTS, Step: "ok", SubagentLink: "ok" },
  kinship: pythonKinship,
  sideFiles: contextFiles,
  nearby: subagentWires,
  read: readPythonWire,
};

const pythonContext: Face = {
  id: "python-context",
  title: { en: "a context file of the Python CLI", zh: "Python 版命令行的上下文文件" },
  indexKeys: ["role"],
  signals: [
    {
      id: "own-row",
      weight: 3,
      origin: "the role `_checkpoint`, `_usage` or `_system_prompt`, since October 2025",
      test: anyRecord(isOwnRow),
    },
    {
      id: "checkpoint",
      weight: 2,
      origin: "a numbered `_checkpoint` row, since October 2025",
      test: anyRecord(({ role, id }) => role === "_checkpoint" && typeof id === "number"),
    },
  ],
  capabilities: { ...RECORDS_ALL, plainResults: true, usagePerReply: false },
  grades: COMPACTS,
  read: readContext,
};

export const kimi: Source = {
  id: "kimi",
  name: "Kimi Code",
  faces: [wire, stream, pythonWire, pythonContext],
  tools: {
    reads: [
      "Read",
      "ReadFile",
      "ReadMediaFile",
      "Glob",
      "Grep",
      "FetchURL",
      "SearchWeb",
      "WebSearch",
      "TaskList",
      "TaskOutput",
      "CronList",
      "GetGoal",
    ],
    writes: ["Write", "WriteFile", "Edit", "StrReplaceFile", "CronCreate", "CronDelete", "TaskStop"],
    shell: { Bash: "command", Shell: "command" },
  },
  keptTwice: [/\/(wire|context(_\d+)?)\.jsonl$/],
  homes: ({ env, home }) => [
    `${env.KIMI_CODE_HOME ?? `${home}/.kimi-code`}/sessions`,
    `${env.KIMI_SHARE_DIR ?? `${home}/.kimi`}/sessions`,
  ],
  companions: [
    /\/agents\/[^/]+\/(tasks|plans|cron|blobs|file-history|tool-results)\//,
    /\/(logs\/kimi-code\.log(\.\d+)?|(state|upcoming-goals|workspaces)\.json(\.tmp\.\d+\.[0-9a-f]+)?|session_index\.jsonl)$/,
    /\/(\.index-(cache|dirty)|media-originals)\/[^/]+$/,
    /\/subagents\/[^/]+\/(meta\.json|prompt\.txt|output)$/,
  ],
};
