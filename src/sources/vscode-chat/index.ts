import { asObject, asObjects, type JsonObject } from "../../base/json.js";
import { MALFORMED, MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { itemsOf, recordsOf } from "../../input/records.js";
import { within } from "../../model/values.js";
import {
  anyRecord,
  COMPACTS,
  type Face,
  firstRecord,
  type Host,
  hasKeys,
  RECORDS_ALL,
  type ReadContext,
  type Source,
} from "../contract.js";
import { editorsFolder } from "../shared/folders.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { readChat } from "./chat.js";
import { MutationLog, openingOf } from "./mutations.js";
import { TOOLS } from "./tools.js";

const TRAITS = {
  capabilities: { ...RECORDS_ALL, usagePerReply: false },
  grades: { ...COMPACTS, SubagentLink: "ok" },
} as const;

const isChat = (value: JsonObject): boolean => "responderUsername" in value && Array.isArray(value.requests);

function* readChats(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  for (const record of recordsOf(file)) {
    const session = context.session(record.loc);
    session.nameAfter(file.stem);
    session.read([record], (state) => (isChat(state) ? MAPPED : MALFORMED));
    const state = asObject(record.value);
    const requests = itemsOf(state.requests, record.loc, "requests");
    readChat(session, state, requests, (_, loc, ...path) => within(loc, ...path));
    yield session;
  }
}

const chat: Face = {
  id: "chat",
  title: { en: "an exported chat, or a session file from before 1.109", zh: "导出的对话，或 1.109 之前的会话文件" },
  indexKeys: ["responderUsername"],
  signals: [
    {
      id: "responder",
      weight: 3,
      origin: "`responderUsername` beside a list of `requests`, session versions 1 to 3",
      test: firstRecord(isChat),
    },
    {
      id: "request",
      weight: 2,
      origin: "a request with `message` and `variableData`, or `initialLocation`, session versions 1 to 3",
      test: firstRecord(
        (state) => "initialLocation" in state || hasKeys(asObjects(state.requests)[0] ?? {}, "message", "variableData"),
      ),
    },
  ],
  ...TRAITS,
  read: readChats,
};

function* readLogs(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  for (const { loc, records } of splitSessions(recordsOf(file), openingOf)) {
    const session = context.session(loc);
    session.nameAfter(file.stem);
    const log = new MutationLog();
    session.read(records, (entry, entryLoc) => log.apply(entry, entryLoc));
    readChat(session, log.state, log.requests(), log.locate);
    yield session;
  }
}

const log: Face = {
  id: "log",
  title: { en: "a session's log of changes", zh: "会话的变更日志" },
  indexKeys: ["v"],
  signals: [
    {
      id: "initial",
      weight: 3,
      origin: "`kind: 0` with a list of `requests` in `v`, 1.109",
      test: anyRecord(({ kind, v }) => kind === 0 && Array.isArray(asObject(v).requests)),
    },
    {
      id: "session",
      weight: 2,
      origin: "`sessionId` and `creationDate` in `v`, 1.109",
      test: anyRecord(({ v }) => hasKeys(asObject(v), "sessionId", "creationDate")),
    },
  ],
  ...TRAITS,
  read: readLogs,
};

function userFolders(host: Host): string[] {
  const { env } = host;
  if (env.VSCODE_PORTABLE) return [`${env.VSCODE_PORTABLE}/user-data/User`];
  return ["Code", "Code - Insiders", "VSCodium"].map(
    (name) => `${env.VSCODE_APPDATA ?? editorsFolder(host)}/${name}/User`,
  );
}

export const vscodeChat: Source = {
  id: "vscode-chat",
  name: "VS Code chat",
  faces: [chat, log],
  tools: TOOLS,
  keptTwice: [/\/chatSessions\/[0-9a-f-]{36}\.jsonl?$/],
  companions: [
    /(^|\/)(workspaceStorage\/[^/]+|globalStorage)\/(workspace\.json|storage\.json|state\.vscdb(\.backup)?)$/,
    /(^|\/)chatEditingSessions\/[^/]+\/(state\.json|contents\/[^/]+)$/,
  ],
  homes: (host) =>
    userFolders(host).flatMap((user) => [
      `${user}/workspaceStorage/*/chatSessions`,
      `${user}/globalStorage/emptyWindowChatSessions`,
    ]),
};
