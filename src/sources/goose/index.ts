import { posix, win32 } from "node:path";
import { asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import {
  anyRecord,
  COMPACTS,
  type Face,
  hasKeys,
  hasTable,
  RECORDS_ALL,
  type ReadContext,
  type Source,
} from "../contract.js";
import { roamingAppData, xdgData } from "../shared/folders.js";
import { checkOpening } from "../shared/fragments.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { accumulatedIn, readConversation } from "./conversation.js";
import { readStore } from "./store.js";

const store: Face = {
  id: "store",
  title: { en: "the session store, sessions.db", zh: "会话数据库 sessions.db" },
  indexKeys: ["messages", "sessions"],
  signals: [
    {
      id: "messages",
      weight: 3,
      origin: "`messages` with `content_json` and `created_timestamp`, schemas 5 to 15",
      test: hasTable("messages", "content_json", "created_timestamp"),
    },
    {
      id: "sessions",
      weight: 2,
      origin: "`sessions` with `working_dir`, schemas 5 to 15",
      test: hasTable("sessions", "working_dir"),
    },
  ],
  capabilities: RECORDS_ALL,
  grades: { ...COMPACTS, SubagentLink: "ok" },
  read: readStore,
};

const isHeader = (record: JsonObject): boolean =>
  !("role" in record) && hasKeys(record, "description", "message_count");
const isMessage = ({ role, created, content }: JsonObject): boolean =>
  (role === "user" || role === "assistant") && typeof created === "number" && Array.isArray(content);
const hasToolBlock = ({ content }: JsonObject): boolean =>
  asObjects(content).some(({ type }) => type === "toolRequest" || type === "toolResponse");

function* readLog(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  for (const joined of splitSessions(recordsOf(file), (record) => (isHeader(record) ? record : undefined))) {
    const session = context.session(joined.loc);
    session.nameAfter(file.stem);
    const records = [...joined.records];
    session.read(records.splice(0, isHeader(asObject(records[0]?.value)) ? 1 : 0), (header, loc) => {
      session.facts.title = asName(header.description);
      session.facts.cwd = asName(header.working_dir);
      session.main.statement = { loc, totals: accumulatedIn(header) };
      return MAPPED;
    });
    readConversation(session, session.main, records);
    checkOpening(session.main);
    yield session;
  }
}

const log: Face = {
  id: "log",
  title: { en: "a session file from before the database", zh: "改用数据库之前的会话文件" },
  indexKeys: ["created", "message_count"],
  signals: [
    {
      id: "created",
      weight: 3,
      origin: "a numeric `created` beside `role` and a content list",
      test: anyRecord(isMessage),
    },
    {
      id: "header-or-tool",
      weight: 2,
      origin: "the header of March 2025, or a `toolRequest` or `toolResponse` block",
      test: anyRecord((record) => isHeader(record) || hasToolBlock(record)),
    },
  ],
  capabilities: { ...RECORDS_ALL, usagePerReply: false },
  grades: COMPACTS,
  read: readLog,
};

export const goose: Source = {
  id: "goose",
  name: "goose",
  faces: [store, log],
  tools: {
    reads: ["read_image", "tree", "extensionmanager__search_available_extensions"],
    writes: ["write", "edit", "developer__write", "developer__edit"],
    shell: { shell: "command", developer__shell: "command" },
  },
  keptTwice: [/\/sessions\.db$/, /\/\d{8}_\d+\.jsonl$/],
  homes(host) {
    const root = host.env.GOOSE_PATH_ROOT;
    const windows = host.platform === "win32";
    if (root && (windows ? win32 : posix).isAbsolute(root)) return [`${root}/data/sessions`];
    if (windows) return [`${roamingAppData(host)}/Block/goose/data/sessions`];
    // Releases of 2024 used the second.
    return [`${xdgData(host)}/goose/sessions`, `${host.home}/.config/goose/sessions`];
  },
};
