// OpenClaw is built on pi and keeps its entries, so it is read by pi's reader with a dialect.
import type { Head } from "../../input/head.js";
import { anyRecord, COMPACTS, type Face, type Host, hasKeys, hasTable, RECORDS_ALL, type Source } from "../contract.js";
import { isHeader } from "../pi/header.js";
import { isEntry, isFromOpenClaw } from "../pi/marks.js";
import { kinship, nearby, readTranscript, sideFiles } from "./files.js";
import { readStore } from "./store.js";
import { readTrace } from "./trace.js";

const traits = { capabilities: RECORDS_ALL, grades: { ...COMPACTS, SubagentLink: "ok" } } as const;

const isMarked = ({ records }: Head): boolean => records.some(isFromOpenClaw) && records.some(isEntry);

const transcript: Face = {
  id: "transcript",
  title: { en: "a session transcript", zh: "会话记录" },
  indexKeys: ["type"],
  signals: [
    {
      id: "own-entry",
      weight: 3,
      origin: "`model-snapshot`, `__openclaw`, `leaf` or version 4 among pi's entries, 2026.6 to 2026.9",
      test: isMarked,
    },
    { id: "header", weight: 1, origin: "pi's `session` line, 2026.6 to 2026.9", test: anyRecord(isHeader) },
  ],
  refines: ["pi"],
  ...traits,
  kinship,
  sideFiles,
  nearby,
  read: readTranscript,
};

const store: Face = {
  id: "store",
  title: { en: "an agent's database", zh: "智能体的数据库" },
  indexKeys: ["transcript_events", "session_windows"],
  signals: [
    {
      id: "events",
      weight: 3,
      origin: "the table `transcript_events`, 2026.9",
      test: hasTable("transcript_events", "session_id", "seq", "event_json"),
    },
    {
      id: "windows",
      weight: 2,
      origin: "the table `session_windows`, 2026.9",
      test: hasTable("session_windows", "session_id", "session_key"),
    },
  ],
  ...traits,
  read: readStore,
};

const trace: Face = {
  id: "trace",
  title: { en: "a runtime trace, or the events of an exported bundle", zh: "运行时追踪记录，或导出包中的事件" },
  indexKeys: ["traceSchema", "sourceSeq"],
  signals: [
    {
      id: "trace-event",
      weight: 3,
      origin: "`traceSchema` beside `type`, 2026.6 to 2026.9",
      test: anyRecord((record) => record.traceSchema === "openclaw-trajectory" && hasKeys(record, "type")),
    },
    {
      id: "envelope",
      weight: 1,
      origin: "`traceId`, `sourceSeq` and `sessionId`, 2026.6 to 2026.9",
      test: anyRecord((record) => hasKeys(record, "traceId", "sourceSeq", "sessionId")),
    },
  ],
  ...traits,
  read: readTrace,
};

function homes({ env, home }: Host): string[] {
  const profile =
    env.OPENCLAW_PROFILE === undefined || env.OPENCLAW_PROFILE === "default" ? "" : `-${env.OPENCLAW_PROFILE}`;
  const state = env.OPENCLAW_STATE_DIR ?? `${env.OPENCLAW_HOME ?? home}/.openclaw${profile}`;
  return [`${state}/agents/*/agent/openclaw-agent.sqlite`, `${state}/agents/*/sessions`];
}

export const openclaw: Source = {
  id: "openclaw",
  name: "OpenClaw",
  faces: [transcript, store, trace],
  tools: {
    reads: [
      "read",
      "ls",
      "tool_search",
      "tool_describe",
      "web_search",
      "web_fetch",
      "sessions_list",
      "sessions_history",
      "session_status",
    ],
    writes: ["write", "edit", "apply_patch", "message", "sessions_send", "sessions_spawn"],
    shell: { exec: "command" },
  },
  keptTwice: [
    /\/openclaw-agent\.sqlite$/,
    /\/[0-9a-f-]{36}(-topic-\d+)?(\.trajectory|\.checkpoint\.[\w-]+)?\.jsonl(\.(deleted|reset|migrated|bak-\d+)[\w.-]{0,80})?$/,
    /\/[0-9a-f]{64}\.jsonl\.zst$/,
  ],
  homes,
  companions: [
    /\/(sessions|[^/]+\.trajectory-path)\.json$/,
    /\/(sessions\.json|\.usage-cost-cache)\.(json|bak(\.\d+)?|[^/]{1,80}\.tmp)$/,
    /\.trajectory-path\.json\.(deleted|reset|migrated)(\.[^/]{1,80})?$/,
    /\.(jsonl?\.lock|jsonl\.codex-app-server\.json(\.migrated)?)$/,
    /\/trajectory-exports\/[^/]+\/((manifest|metadata|tools)\.json|system-prompt\.txt)$/,
    /\/(artifacts|prompts|session-branch)\.json$/,
  ],
};
