import { asArray, asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { itemsOf, recordsOf, rootOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { instanceIn, scoreOfRow } from "../shared/scores.js";
import { sessionPerRecord } from "../shared/session-per-record.js";
import { asCost } from "../shared/usage.js";
import { delimitersOf } from "./actions.js";
import { Conversation, turnEndOf } from "./conversation.js";
import { MESSAGE_KEYS } from "./keys.js";

export const hasNativeCalls = ({ messages }: JsonObject): boolean =>
  asObjects(messages).some((message) => asArray(message.tool_calls).length > 0 || message.object === "response");

function fillFrom(run: JsonObject, loc: Loc, session: SessionBuilder): Fate {
  if (!Array.isArray(run.messages) || (run.trajectory_format ?? run.info) === undefined) return MALFORMED;
  const { config, mini_version, exit_status, submission, model_stats } = asObject(run.info);
  const agent = asObject(asObject(config).agent);
  const model = asObject(asObject(config).model);
  // The runs of a joined file need not be of one face.
  session.capabilities = { ...session.capabilities, callIds: hasNativeCalls(run) };
  const conversation = new Conversation(session, delimitersOf(agent.action_regex ?? model.action_regex));
  session.read(
    itemsOf(run.messages, loc, "messages"),
    (message, place) => conversation.message(message, place),
    MESSAGE_KEYS,
  );
  const { main } = session;
  session.producerVersion = asName(mini_version);
  Object.assign(session.facts, scoreOfRow(run, loc));
  main.turnEnd = turnEndOf(exit_status) ?? main.turnEnd;
  main.awaitsEnd = true;
  main.statement = { loc, totals: [{ cost: asCost(asObject(model_stats).instance_cost) }] };
  main.attributes = {
    instance_id: run.instance_id,
    model_name: model.model_name,
    exit_status,
    submission,
    model_stats,
  };
  return MAPPED;
}

export function* readRuns(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  for (const session of sessionPerRecord(fillFrom)(file, context)) {
    session.facts.task ??= instanceIn(file);
    yield session;
  }
}

/** Joined files have a list on each line, or a message. */
function* messagesIn(file: InputFile): Iterable<InputRecord> {
  for (const record of recordsOf(file))
    yield* Array.isArray(record.value) ? itemsOf(record.value, record.loc) : [record];
}

export function* readMessageLists(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  let isFirst = true;
  for (const run of splitSessions(messagesIn(file), (message) => (message.role === "system" ? message : undefined))) {
    const session = context.session(isFirst ? rootOf(file) : run.loc);
    const conversation = new Conversation(session, delimitersOf());
    session.read(run.records, (message, loc) => conversation.message(message, loc), MESSAGE_KEYS);
    session.main.awaitsEnd = true;
    session.facts.task = instanceIn(file);
    isFirst = false;
    yield session;
  }
}
