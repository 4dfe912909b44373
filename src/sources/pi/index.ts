import { asObject, asString } from "../../base/json.js";
import { recordsOf } from "../../input/records.js";
import { anyRecord, COMPACTS, type Face, RECORDS_ALL, type Source } from "../contract.js";
import { Conversation } from "./conversation.js";
import { EntryReader } from "./entries.js";
import { isHeader, kinship, sessionsIn } from "./header.js";
import { isEntry, isFromOpenClaw, isMessage } from "./marks.js";
import { readPage, SESSION_DATA } from "./page.js";
import { readStream } from "./stream.js";

const traits = { capabilities: RECORDS_ALL, grades: { ...COMPACTS, SubagentLink: "ok" } } as const;

const transcript: Face = {
  id: "transcript",
  title: { en: "a session transcript", zh: "会话记录" },
  indexKeys: ["type"],
  signals: [
    {
      id: "header",
      weight: 1,
      origin: "a `session` line with `id` and `timestamp`, all versions",
      test: anyRecord(isHeader),
    },
    {
      id: "entry",
      weight: 3,
      origin: "a `message` or `model_change` entry with an ISO `timestamp`, all versions",
      test: (head) =>
        head.records.some(isEntry) &&
        head.records.some((record) => isHeader(record) || "stopReason" in asObject(record.message)),
    },
    {
      // Without this signal the score stays under 1, so detection reads further to look for OpenClaw's marks.
      id: "preamble",
      weight: 1,
      origin: "`sections.preamble` of the system message names pi, 1.10",
      test: anyRecord(({ message }) =>
        /\binside pi\b/.test(asString(asObject(asObject(message).sections).preamble) ?? ""),
      ),
    },
  ],
  vetoes: [
    {
      id: "openclaw",
      origin: "entries and keys that only OpenClaw writes, 2026.6 to 2026.9",
      test: anyRecord(isFromOpenClaw),
    },
  ],
  ...traits,
  kinship,
  *read(file, context) {
    for (const { loc, records } of sessionsIn(recordsOf(file))) {
      const session = context.session(loc);
      new EntryReader(new Conversation(session, session.main), context.history).readAll(records);
      yield session;
    }
  },
};

const stream: Face = {
  id: "stream",
  title: { en: "the output of `pi --mode json` or `--mode rpc`", zh: "`pi --mode json` 或 `--mode rpc` 的输出" },
  indexKeys: ["type"],
  signals: [
    {
      id: "message-end",
      weight: 3,
      origin: "`message_end` with a message that has a time in milliseconds, 0.73 to 1.10",
      test: anyRecord(({ type, message }) => type === "message_end" && isMessage(message)),
    },
    {
      id: "agent-start",
      weight: 2,
      origin: "the `agent_start` event, 0.73 to 1.10",
      test: anyRecord(({ type }) => type === "agent_start"),
    },
  ],
  ...traits,
  read: readStream,
};

const page: Face = {
  id: "export",
  title: { en: "the web page of `pi --export`", zh: "`pi --export` 导出的网页" },
  signals: [
    {
      id: "session-data",
      weight: 3,
      origin: "base64 of a `header` in the script `session-data`, 0.73",
      test: ({ text }) => text.includes(`${SESSION_DATA}eyJoZWFkZXIi`),
    },
    {
      id: "title",
      weight: 2,
      origin: "the title `Session Export`, 0.73",
      test: ({ text }) => text.slice(0, 1000).includes("<title>Session Export</title>"),
    },
  ],
  ...traits,
  read: readPage,
};

export const pi: Source = {
  id: "pi",
  name: "pi",
  faces: [transcript, stream, page],
  tools: {
    reads: ["read", "grep", "find", "ls"],
    writes: ["edit", "write"],
    shell: { bash: "command", powershell: "command" },
  },
  homes: ({ env, home }) => [
    env.PI_CODING_AGENT_SESSION_DIR ?? `${env.PI_CODING_AGENT_DIR ?? `${home}/.pi/agent`}/sessions`,
  ],
};
