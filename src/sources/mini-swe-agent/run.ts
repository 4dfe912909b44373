import { asName, asObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { documentOf, itemsOf, recordsOf, rootOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { delimitersOf } from "./actions.js";
import { Conversation, turnEndOf } from "./conversation.js";

function fillFrom(run: JsonObject, loc: Loc, session: SessionBuilder): Fate {
  if (!Array.isArray(run.messages) || (run.trajectory_format ?? run.info) === undefined) return MALFORMED;
  const { config, mini_version, exit_status, submission, model_stats } = asObject(run.info);
  const agent = asObject(asObject(config).agent);
  const model = asObject(asObject(config).model);
  const conversation = new Conversation(session, delimitersOf(agent.action_regex ?? model.action_regex));
  session.read(itemsOf(run.messages, loc, "messages"), (message, place) => conversation.message(message, place));
  const { main } = session;
  session.producerVersion = asName(mini_version);
  main.turnEnd = turnEndOf(exit_status) ?? main.turnEnd;
  main.attributes = {
    instance_id: run.instance_id,
    model_name: model.model_name,
    exit_status,
    submission,
    model_stats,
  };
  return MAPPED;
}

export function* readRun(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  const session = context.session(rootOf(file));
  session.read([{ value: documentOf(file), loc: session.loc }], (run, loc) => fillFrom(run, loc, session));
  yield session;
}

export function* readMessageList(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  const session = context.session(rootOf(file));
  const conversation = new Conversation(session, delimitersOf());
  session.read(recordsOf(file), (message, loc) => conversation.message(message, loc));
  yield session;
}
