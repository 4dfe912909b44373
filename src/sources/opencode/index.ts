import { asObject, asObjects, asString } from "../../base/json.js";
import { anyRecord, type Face, firstRecord, hasKeys, hasTable, type Source } from "../contract.js";
import { STORAGE_TREE } from "./documents.js";
import { databaseFace, EXPORT_FACE, STREAM_FACE, TOOLS, WHOLE_SESSIONS } from "./faces.js";
import { dataFolder, namedDatabase } from "./homes.js";
import { hasPartTables, isExport, isSessionId, isStreamEvent, KILO_MARKS, ZCODE_MARK } from "./marks.js";

const database: Face = {
  ...databaseFace(),
  signals: [
    {
      id: "session-tables",
      weight: 3,
      origin: "`session`, `message` and `part` in 1.x; `session_v2` and `session_message` in 2.2",
      test: (head) =>
        hasPartTables(head) || (hasTable("session_v2")(head) && hasTable("session_message", "seq", "data")(head)),
    },
    { id: "project", weight: 2, origin: "`project.worktree`, 1.18 to 2.2", test: hasTable("project", "worktree") },
  ],
  vetoes: [KILO_MARKS.database, ZCODE_MARK],
};

const exported: Face = {
  ...EXPORT_FACE,
  signals: [
    {
      id: "info",
      weight: 3,
      origin: "a `ses_` id in `info`, beside `messages`, 1.1 to 2.2",
      test: firstRecord(isExport),
    },
    {
      id: "message-ids",
      weight: 2,
      origin: "messages with `msg_` ids, 1.1 to 2.2",
      test: firstRecord(
        (record) =>
          isExport(record) &&
          asObjects(record.messages).some(({ id, info }) => asString(id ?? asObject(info).id)?.startsWith("msg_")),
      ),
    },
  ],
  vetoes: [KILO_MARKS.export],
};

const stream: Face = {
  ...STREAM_FACE,
  signals: [
    {
      id: "event",
      weight: 3,
      origin: "`type`, `timestamp` and a `ses_` id in `sessionID`, 1.19 to 2.2",
      test: anyRecord(isStreamEvent),
    },
    {
      // Until a step has finished, a fork's marks may still be to come.
      id: "step-finish",
      weight: 2,
      origin: "`step_finish` with `part.tokens`, 1.19 to 2.2",
      test: anyRecord((event) => isStreamEvent(event) && asObject(event.part).tokens !== undefined),
    },
  ],
  vetoes: [KILO_MARKS.stream],
};

const storage: Face = {
  id: "storage",
  title: { en: "a session of the JSON storage tree", zh: "JSON 存储目录中的会话" },
  indexKeys: ["title", "projectID"],
  signals: [
    {
      id: "session-file",
      weight: 3,
      origin: "a `ses_` id beside `version`, `title` and `time`, 1.1",
      test: firstRecord((record) => isSessionId(record.id) && hasKeys(record, "version", "title", "time")),
    },
    {
      id: "project-id",
      weight: 2,
      origin: "a `ses_` id beside `projectID` and `directory`, 1.1",
      test: firstRecord((record) => isSessionId(record.id) && hasKeys(record, "projectID", "directory")),
    },
  ],
  ...WHOLE_SESSIONS,
  ...STORAGE_TREE,
};

export const opencode: Source = {
  id: "opencode",
  name: "OpenCode",
  faces: [database, exported, stream, storage],
  tools: TOOLS,
  keptTwice: [/\/opencode\.db$/, /\/session\/\w+\/ses_\w+\.json$/],
  homes(host) {
    const folder = dataFolder(host, "opencode");
    return [...namedDatabase(host.env.OPENCODE_DB, folder), `${folder}/opencode*.db`, `${folder}/storage/session`];
  },
  companions: [
    /\/storage\/(migration$|(project|session_diff|session_share|todo|share)\/)/,
    /\/(tool-output\/tool_\w+|shell\/\w+\/sh_\w+\.out)$/,
    /\/opencode\/((auth|mcp-auth)\.json$|(log|snapshot|bin)\/)/,
  ],
};
