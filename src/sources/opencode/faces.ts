// The faces and tools that OpenCode and its forks have in common. Each member adds its own signals.
import { COMPACTS, type Face, RECORDS_ALL } from "../contract.js";
import { databaseReader } from "./database.js";
import { EXPORT } from "./documents.js";
import type { Dialect } from "./stored.js";
import { readStream } from "./stream.js";

type BaseFace = Omit<Face, "signals">;

export const WHOLE_SESSIONS = {
  capabilities: RECORDS_ALL,
  grades: { ...COMPACTS, Step: "ok", SubagentLink: "ok" },
} as const;

export function databaseFace(dialect: Dialect = {}): BaseFace {
  return {
    id: "database",
    title: { en: "the session database", zh: "会话数据库" },
    indexKeys: ["part", "session_v2"],
    ...WHOLE_SESSIONS,
    read: databaseReader(dialect),
  };
}

export const EXPORT_FACE: BaseFace = {
  id: "export",
  title: { en: "an exported session", zh: "导出的会话" },
  indexKeys: ["info"],
  ...WHOLE_SESSIONS,
  ...EXPORT,
};

export const STREAM_FACE: BaseFace = {
  id: "stream",
  title: { en: "the output of `run --format json`", zh: "`run --format json` 的输出" },
  indexKeys: ["sessionID"],
  capabilities: { ...RECORDS_ALL, prompts: false },
  grades: { Step: "ok", SubagentLink: "ok" },
  read: readStream,
};

export const TOOLS = {
  reads: ["read", "list", "glob", "grep", "webfetch", "websearch", "codesearch", "skill", "todoread"],
  writes: ["edit", "multiedit", "write", "apply_patch", "patch"],
  shell: { bash: "command", shell: "command" },
};
