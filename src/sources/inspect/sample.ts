// One sample in one epoch is a session.
import { groupBy } from "../../base/collections.js";
import { asArray, asName, asObject, asObjects, asString, isAbsent, type JsonObject } from "../../base/json.js";
import { noise } from "../../builder/fate.js";
import { type Block, callsIn } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import { itemsOf } from "../../input/records.js";
import { isCall, isMadeUp, textOf } from "../../model/messages.js";
import type { Message } from "../../model/metamodel.js";
import { knownUsage } from "../../model/usage.js";
import { type Loc, within } from "../../model/values.js";
import { blocksOf, textIn } from "./blocks.js";
import { Replies, split } from "./conversations.js";
import { Events, type ModelCall } from "./events.js";
import type { SampleState } from "./messages.js";
import { isReply, type Quote, Quotes } from "./quotes.js";
import { writeOthers } from "./subagents.js";
import { ThreadWriter } from "./threads.js";
import { paidFor, statementOf, usageOf } from "./usage.js";

const ATTRIBUTES = [
  "id",
  "epoch",
  "target",
  "choices",
  "metadata",
  "score",
  "scores",
  "limit",
  "invalidation",
  "model_usage",
];

function describe(sample: JsonObject, spec: JsonObject, session: SessionBuilder): void {
  const { main, facts } = session;
  const [run, id] = [asName(spec.task_id) ?? asName(spec.run_id), asName(sample.id)];
  const name = id && `${run ? `${run}/` : ""}${id}_epoch_${asName(sample.epoch) ?? 1}`;
  session.id = asName(sample.uuid) ?? name;
  session.producerVersion = asName(asObject(spec.packages).inspect_ai);
  facts.startedAt = fromIso(sample.started_at);
  facts.benchmark = asName(spec.task);
  facts.task = id;
  const stated = [["task", spec.task], ...ATTRIBUTES.map((key) => [key, sample[key]])];
  main.attributes = Object.fromEntries(stated.filter(([, value]) => !isAbsent(value)));
}

/** The messages that the sample ends with. A solver may have put its answer only into `output`. */
function finalOf(sample: JsonObject, quotes: Quotes, loc: Loc): Quote[] {
  const final = quotes.list(sample.messages, within(loc, "messages"));
  if (final.length === 0 && asString(sample.input))
    final.push(quotes.one({ role: "user", source: "input", content: sample.input }, within(loc, "input")));
  const [choice] = asObjects(asObject(sample.output).choices);
  if (!choice || final.some(isReply)) return final;
  const answer = quotes.one(choice.message, within(loc, "output", "choices", 0, "message"));
  return answer.parts.some(Boolean) ? [...final, answer] : final;
}

function stateOf(sample: JsonObject, { session, quotes, calls, unasked, user }: Events): SampleState {
  const replies = new Replies();
  for (const call of calls) replies.add(call);
  const spoken = calls.flatMap(({ event, choices: [reply] }) => (event.role && reply?.text ? reply.text : []));
  const quotedRuns = groupBy(unasked.toReversed(), ({ event }) => asName(event.id));
  const input = asString(sample.input);
  return {
    session,
    quotes,
    input,
    replies,
    spokenByRoles: new Set([...spoken, ...user.texts]),
    quotedRuns,
    unrecorded: new Map(),
  };
}

const lastReplyOf = ({ messages }: Thread): Message | undefined =>
  messages.findLast(({ author }) => author === "model");

/** Without events, `output` says what the last call used and how it ended. */
function addOutput({ output }: JsonObject, { main }: SessionBuilder): void {
  const { model, usage } = asObject(output);
  const last = lastReplyOf(main);
  if (!last) return;
  last.model ??= asName(model);
  last.usage = knownUsage(usageOf(usage));
}

function addEnd({ error, limit }: JsonObject, { main, loc }: SessionBuilder): void {
  const message = asString(asObject(error).message);
  const last = lastReplyOf(main);
  if (message !== undefined && main.messages.at(-1)?.purpose !== "error")
    main.madeUp({ loc: within(loc, "error") }, message, "error");
  if (error) main.turnEnd = "error";
  else if (limit) main.turnEnd = asObject(limit).type === "operator" ? "interrupted" : "limit";
  // A sample is logged once its solver has returned, which most do after a call that submits.
  else if (last?.parts.some(isCall) && main.messages.at(-1)?.role === "tool") main.turnEnd ??= "completed";
}

/** What was scored, where that is not the last reply: a submitted answer, or one that the solver worked out. */
function addAnswer({ output }: JsonObject, quotes: Quotes, { main, loc }: SessionBuilder): void {
  const { completion, choices } = asObject(output);
  const written = completion ?? asObject(asObjects(choices)[0]?.message).content;
  const answer = textIn(blocksOf(quotes.resolve(written, within(loc, "output"))));
  const last = lastReplyOf(main);
  if (answer && !(last && textOf(last) === answer)) main.stated = { finalResponse: answer };
}

/** Older releases call the argument of `bash` by another name. */
function adaptCatalogue(calls: readonly ModelCall[], session: SessionBuilder): void {
  const parts = [...session.main.messages, ...calls.flatMap(({ choices }) => choices)].flatMap(({ parts }) =>
    callsIn<Block>(parts),
  );
  if (!parts.some(({ toolName, arguments: args }) => toolName === "bash" && "cmd" in asObject(args))) return;
  const { capabilities } = session;
  session.capabilities = { ...capabilities, tools: { ...capabilities.tools, shell: { bash: "cmd" } } };
}

/** A solver may write a reply or run a tool itself, but then the sample's total holds no further call. */
function noteMissingCall(main: Thread): void {
  const unexplained = main.messages.find((message) => isMadeUp(message) && message.purpose !== "error");
  if (unexplained)
    main.gap(unexplained.loc, {
      en: "no event made this reply, and the sample's total exceeds its events'",
      zh: "没有事件生成这条回复，且样本的总用量大于各事件之和",
    });
}

/** `spec` is the log's `eval`, or empty for a sample that came alone. */
export function readSample(sample: JsonObject, spec: JsonObject, session: SessionBuilder): void {
  const { loc, main } = session;
  describe(sample, spec, session);
  const quotes = new Quotes(sample, session);
  const events = new Events(session, quotes);
  if (sample.transcript) events.read(asObject(sample.transcript).events, within(loc, "transcript", "events"));
  else events.read(sample.events, within(loc, "events"));
  const { calls, unasked, excluded, user } = events;
  const ending = finalOf(sample, quotes, loc);
  // A solver may keep the user's side as the sample's messages and output.
  const isUsersSide = user.owns(ending);
  const final = isUsersSide ? [] : ending;

  const { all, main: own } = split(calls, final);
  const writer = new ThreadWriter(stateOf(sample, events), calls);
  const unsent = unasked.filter(({ event }) => !quotes.callIds.has(asName(event.id) ?? ""));
  writer.write(main, own?.calls ?? [], final, unsent);
  writeOthers(all, own, calls, writer);
  if (!isUsersSide) main.name = events.root.name;
  if (isUsersSide && user.unanswered) main.injected({ loc: user.unanswered.loc }, user.unanswered.text).sent = false;
  if (calls.length === 0) addOutput(sample, session);
  addEnd(sample, session);
  if (!isUsersSide) addAnswer(sample, quotes, session);
  adaptCatalogue(calls, session);

  // The total of a log that was scored again may hold graders' calls that its events no longer have.
  const onlyCompared = calls.length > 0 || asArray(sample.events).length === 0;
  const recorded = calls.length > 0 ? calls.map(({ event }) => paidFor(event)) : main.messages;
  main.statement = statementOf(sample, loc, excluded, recorded, onlyCompared);
  if (own && main.statement) noteMissingCall(main);
  // Of an attempt that failed and was run again, the log has only the last call.
  const retries = itemsOf(sample.error_retries, loc, "error_retries");
  session.read(retries, () => noise("error_retries"));
  main.lacksCalls = retries.length > 0;
}
