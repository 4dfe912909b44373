// The outputs that stand alone: snapshots, the gateway's logs and saved trajectories.

import { asName, asObject } from "../../base/json.js";
import { MALFORMED, MAPPED } from "../../builder/fate.js";
import { text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf, itemsOf, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { declareOpenAiTools } from "../shared/openai.js";
import { withMessageLists } from "../shared/runs.js";
import { sessionPerRecord } from "../shared/session-per-record.js";
import { readShareGpt } from "../shared/sharegpt.js";
import { COMPACTED_AWAY, readConversation } from "./conversation.js";
import { entryOf } from "./copies.js";
import { linkSubagents } from "./delegation.js";
import { addHarnessText, outcomeOf, splitSummary } from "./marks.js";

export const readSnapshot = sessionPerRecord((snapshot, loc, session) => {
  if (!Array.isArray(snapshot.messages)) return MALFORMED;
  const { main } = session;
  session.id = asName(snapshot.session_id);
  session.facts.startedAt = fromIso(snapshot.session_start);
  main.model = asName(snapshot.model);
  if (snapshot.platform === "subagent") main.origin = "subagent";
  declareOpenAiTools(session, loc, snapshot.tools);
  const prompt = asName(snapshot.system_prompt);
  if (prompt) main.system({ loc }, prompt);
  readConversation(session, main, itemsOf(snapshot.messages, loc, "messages").map(entryOf));
  linkSubagents(main);
  return MAPPED;
});

export function* readGatewayLog(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const session = context.session(firstLineOf(file));
  session.nameAfter(file.stem);
  readConversation(session, session.main, Array.from(recordsOf(file), entryOf));
  linkSubagents(session.main);
  yield session;
}

function harness(thread: Thread, at: At, role: "user" | "assistant", value: string): boolean {
  const split = splitSummary(value);
  if (!split) return addHarnessText(thread, at, role, value);
  thread.compaction(at, { semantics: "summary", medium: "inline", summary: split.summary, lost: COMPACTED_AWAY });
  if (split.rest && role === "user") thread.prompt(at, split.rest);
  else if (split.rest) thread.reply(at, { model: thread.model, parts: [text(split.rest)] });
  return true;
}

export const readTrajectories = sessionPerRecord((run, loc, session) => {
  const { main } = session;
  const { conversations: _, ...attributes } = run;
  main.model = asName(run.model ?? asObject(run.metadata).model);
  main.attributes = attributes;
  const fate = readShareGpt(session, withMessageLists(run), loc, { model: main.model, harness, outcome: outcomeOf });
  if (run.completed === true) main.turnEnd ??= "completed";
  linkSubagents(main);
  return fate;
});
