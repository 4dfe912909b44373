// The steps of `generateText` and `streamText`, each of which is one model call with its results.
import { asArray, asName, asObject, asObjects, isObject, type JsonObject, unwrapJson } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED } from "../../builder/fate.js";
import { envelopeKeys } from "../../builder/known-keys.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Loc } from "../../model/values.js";
import { listRuns } from "../shared/list-runs.js";
import { messagesAmong, offeredTools } from "../shared/messages/index.js";
import type { Quoted } from "../shared/messages/quoted.js";
import { addQuoted, asInjected, savedMessage } from "../shared/messages/saved.js";
import { vercelUsage } from "../shared/messages/vercel.js";
import { textIn } from "../shared/spans/keys.js";
import { notePrompts } from "./messages.js";
import { isAside, reasoningDetail } from "./ui.js";

const BODY = ["content", "text", "toolCalls"];

/** Version 4's result repeats its last step in these. */
const STEP_FIELDS = [
  ...[...BODY, "toolResults", "reasoning", "reasoningDetails", "files", "sources", "finishReason", "usage"],
  ...["request", "response", "warnings", "providerMetadata", "experimental_providerMetadata"],
];

const KEYS = envelopeKeys({ needs: BODY, known: STEP_FIELDS });

export const isStep = ({ finishReason, usage, content, toolCalls }: JsonObject): boolean =>
  finishReason !== undefined && isObject(usage) && Array.isArray(content ?? toolCalls);

/** Version 4 has a field for each kind of block. */
function contentOf(step: JsonObject): JsonObject[] {
  if (Array.isArray(step.content)) return step.content.map(asObject);
  const typed = (list: unknown, type: string): JsonObject[] =>
    asArray(list).map((item) => ({ ...asObject(item), type }));
  const details = asObjects(step.reasoningDetails);
  return [
    ...(details.length === 0 && step.reasoning ? [{ type: "reasoning", text: step.reasoning }] : []),
    ...details.map(reasoningDetail),
    { type: "text", text: step.text ?? "" },
    ...asObjects(step.files).map((file) => ({ type: "file", file })),
    ...typed(step.toolCalls, "tool-call"),
    ...typed(step.toolResults, "tool-result"),
  ];
}

/** A step has what a tool returned, and its response's messages what the model was sent. A thrown error is only there. */
function asSent(block: JsonObject, sent: ReadonlyMap<unknown, JsonObject>): JsonObject {
  const { type, toolCallId, toolName, output, error, file } = block;
  if (type === "file" || type === "reasoning-file") return { type, ...asObject(file), data: asObject(file).base64Data };
  if (type !== "tool-result" && type !== "tool-error") return block;
  const own = type === "tool-error" ? { type: "error-json", value: error } : { type: "json", value: output };
  return (
    sent.get(toolCallId) ?? ("result" in block ? block : { type: "tool-result", toolCallId, toolName, output: own })
  );
}

function outputOf(step: JsonObject, messages: readonly JsonObject[]): Quoted[] {
  const start = messages.findLastIndex(({ role }) => role === "assistant");
  const latest = messages.slice(Math.max(start, 0));
  const results = latest.flatMap(({ content }) => asObjects(content)).filter(({ type }) => type === "tool-result");
  const sent = new Map(results.map((result) => [result.toolCallId, result]));
  const content: JsonObject[] = [];
  const answers: JsonObject[] = [];
  for (const block of contentOf(step).filter((item) => !isAside(item))) {
    const item = asSent(block, sent);
    (item.type === "tool-result" && block.providerExecuted !== true ? answers : content).push(item);
  }
  const reply = savedMessage({ role: "assistant", content });
  return answers.length > 0 ? [...reply, ...savedMessage({ role: "tool", content: answers })] : reply;
}

/** OpenAI's provider quotes a stored reply by its id alone. */
const isAnswer = (quoted: Quoted): boolean =>
  quoted.role === "unknown" ? quoted.name === "item_reference" : quoted.role === "assistant" || quoted.role === "tool";

/** Follows the requests, which each quote the whole history in the provider's shape, and adds what is new in them. */
class Requests {
  #system = "";
  #prompts = 0;
  /** The first message that the model is still sent. */
  #firstSeq = 0;

  constructor(readonly thread: Thread) {}

  add(at: At, history: readonly Quoted[], isMidTurn: boolean): Fate {
    const { thread } = this;
    const opening = history.findIndex(({ role }) => role !== "system");
    const said = history.slice(Math.max(opening, 0));
    const end = said.findLastIndex(isAnswer) + 1;
    const isFirst = thread.messages.length === 0;
    if (end === 0) this.#startContext();
    this.#addSystemPrompt(at, history.slice(0, Math.max(opening, 0)));
    const [earlier, added] = [said.slice(0, end), said.slice(end)];
    // What the first step quotes is the work of an earlier generation, which may be in another row or file.
    const quoted = isFirst ? addQuoted(thread, { ...at, inherited: true }, earlier) : MAPPED;
    const count = (list: readonly Quoted[]): number => list.filter(({ role }) => role === "user").length;
    if (!isFirst && count(earlier) > this.#prompts)
      thread.gap(at.loc, { en: "its request has prompts that no step answers", zh: "其请求中有提问没有任何步骤作答" });
    this.#prompts = count(said);
    const asked = addQuoted(thread, at, isMidTurn && !isFirst ? asInjected(added) : added);
    return quoted === MAPPED ? asked : quoted;
  }

  #startContext(): void {
    const { messages } = this.thread;
    this.thread.drop(messages.slice(this.#firstSeq).filter(({ purpose }) => purpose !== "system-prompt"));
    this.#firstSeq = messages.length;
  }

  #addSystemPrompt(at: At, messages: readonly Quoted[]): void {
    const parts = messages.flatMap((quoted) => ("parts" in quoted ? quoted.parts : []));
    if (textIn(parts) === this.#system) return;
    this.#system = textIn(parts);
    this.thread.systemPrompt(at, parts);
  }
}

function addStep(session: SessionBuilder, requests: Requests, step: JsonObject, loc: Loc): Fate {
  if (!isStep(step)) return MALFORMED;
  const { main } = session;
  const [request, response] = [asObject(step.request), asObject(step.response)];
  const messages = asObjects(response.messages);
  const body = unwrapJson(request.body) ?? request;
  for (const { name, schema, description } of offeredTools(body)) session.declareTool(loc, name, schema, description);
  // A call that waited for approval is answered at the start of the next generation.
  const approved = messages[0]?.role === "tool" ? savedMessage(messages[0]) : [];
  const answers = approved.filter((item) => item.role === "tool" && main.openCall(asName(item.result.callId)));
  addQuoted(main, { loc }, answers);
  const steering = asObjects(step.experimental_steeringMessages).flatMap((item) => savedMessage(item));
  const history = messagesAmong(body, "user");
  const isMidTurn = Boolean(step.stepNumber) || messages.filter(({ role }) => role === "assistant").length > 1;
  const asked = history
    ? requests.add({ loc }, history, isMidTurn && steering.length === 0)
    : addQuoted(main, { loc }, steering);
  const answered = addQuoted(main, { loc }, outputOf(step, messages), {
    model: asName(response.modelId ?? asObject(step.model).modelId),
    usage: vercelUsage(asObject(step.usage), step.providerMetadata ?? step.experimental_providerMetadata),
    stopReason: asObject(step.finishReason).unified ?? step.finishReason,
  });
  const reply = main.messages.findLast(({ role }) => role === "assistant");
  if (reply) reply.timestamp = fromIso(response.timestamp);
  return asked === MAPPED ? answered : asked;
}

function readMessages(session: SessionBuilder, steps: Iterable<InputRecord>): void {
  const requests = new Requests(session.main);
  session.read(steps, (step, loc) => addStep(session, requests, step, loc), KEYS);
  notePrompts(session);
}

export const STEP_RUNS = listRuns({
  keys: ["steps"],
  isMessage: isStep,
  readMessages,
  readSetup: (_session, row) => (isStep(row) ? STEP_FIELDS : []),
});
