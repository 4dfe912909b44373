// The outputs that hold one session by itself: snapshots and the gateway's logs.

import { asName } from "../../base/json.js";
import { MALFORMED, MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { itemsOf, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { declareOpenAiTools } from "../shared/openai.js";
import { sessionPerRecord } from "../shared/session-per-record.js";
import { readConversation, readOpening } from "./conversation.js";
import { entryOf } from "./copies.js";
import { linkSubagents } from "./delegation.js";

export const readSnapshot = sessionPerRecord((snapshot, loc, session) => {
  if (!Array.isArray(snapshot.messages)) return MALFORMED;
  const { main } = session;
  session.id = asName(snapshot.session_id);
  session.facts.startedAt = fromIso(snapshot.session_start);
  if (snapshot.platform === "subagent") session.lacksParent({ en: "bring state.db", zh: "请提供 state.db" });
  declareOpenAiTools(session, loc, snapshot.tools);
  readOpening(session, main, snapshot, loc, snapshot.messages.length);
  readConversation(session, main, itemsOf(snapshot.messages, loc, "messages").map(entryOf));
  linkSubagents(main);
  return MAPPED;
});

/** The gateway writes one `session_meta` line for each session, and its id only in the file's name. */
export function* readGatewayLog(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const sessions = splitSessions(recordsOf(file), (line) => (line.role === "session_meta" ? line : undefined));
  for (const { loc, records } of sessions) {
    const session = context.session(loc);
    session.nameAfter(file.stem.split(".jsonl", 1)[0]);
    readConversation(session, session.main, Array.from(records, entryOf));
    linkSubagents(session.main);
    yield session;
  }
}
