// Training rows, before any format: one for each context of each agent.
import { groupBy } from "../../base/collections.js";
import { isObject } from "../../base/json.js";
import type { Message } from "../../model/metamodel.js";
import type { Run } from "../../model/run/run.js";
import type { Call, ThreadStep } from "../../model/run/thread.js";
import { paragraphs, paragraphsOf, uniqueCallIds } from "../messages.js";
import type { NoteOmission, WriteContext } from "../writer.js";
import { argumentsOf, declaredTools, type FunctionCall, type FunctionTool } from "./calls.js";
import { type Context, contextsOf } from "./contexts.js";

interface Prompt {
  readonly role: "system" | "user";
  readonly text: string;
}

export interface Reply {
  readonly role: "assistant";
  readonly text: string;
  readonly reasoning: string;
  readonly calls: readonly FunctionCall[];
  /** False where the reply is only context. */
  readonly trains: boolean;
  /** The input's own. */
  readonly weight: number | undefined;
}

export type RowMessage = Prompt | Reply;

interface Row {
  /** Empty where none was recorded. */
  readonly system: string;
  readonly tools: readonly FunctionTool[];
  /** A user speaks before the first reply, and the last entry is a reply. */
  readonly entries: readonly RowMessage[];
}

type StepsByMessage = ReadonlyMap<Message, readonly ThreadStep[]>;

const isAssistant = ({ role }: Message | RowMessage): boolean => role === "assistant";
export const isTrained = (entry: RowMessage): boolean => entry.role === "assistant" && entry.trains;

function reportParts({ parts }: Message, omit: NoteOmission): void {
  for (const { partType, content, signature, isError, failure } of parts) {
    if (partType === "image") omit("images");
    if (partType === "file") omit("attached files");
    if (partType === "reasoning" && !content) omit("blocks of withheld reasoning");
    else if (signature !== undefined) omit("reasoning signatures");
    if (isError || failure) omit("failure marks of results");
  }
}

/** Gives each call of a context its result, wherever that stood, and reports those left over. */
function callsByReply(
  messages: readonly Message[],
  steps: StepsByMessage,
  omit: NoteOmission,
): Map<Message, FunctionCall[]> {
  const stepsIn = (message: Message): readonly ThreadStep[] => steps.get(message) ?? [];
  const unused = new Set(messages.flatMap(stepsIn).filter(({ kind }) => kind === "result"));
  const idOf = uniqueCallIds();
  const functionCall = ({ part, result }: Call): FunctionCall => {
    const content = result && unused.delete(result) ? (result.part.content ?? "") : undefined;
    if (content === undefined && part.expectsResult !== false) omit("results of unanswered calls");
    if (part.toolName === undefined) omit("tool names that were not recorded");
    return { id: idOf(part), name: part.toolName ?? "", ...argumentsOf(part, omit), result: content };
  };
  const callsOf = (reply: Message): FunctionCall[] =>
    stepsIn(reply).flatMap((step) => (step.kind === "call" ? functionCall(step) : []));
  const calls = new Map(messages.filter(isAssistant).map((reply) => [reply, callsOf(reply)]));
  if (unused.size > 0) omit("results without a call", unused.size);
  return calls;
}

function entriesOf(
  { messages, firstSeq }: Context,
  steps: StepsByMessage,
  { masked, omit }: WriteContext,
): RowMessage[] {
  const callsIn = callsByReply(messages, steps, omit);
  const entries: RowMessage[] = [];
  for (const message of messages) {
    reportParts(message, omit);
    const text = paragraphsOf(message);
    const calls = callsIn.get(message);
    if (!calls) {
      const role = message.role === "system" ? "system" : "user";
      if (text || message.author === "human") entries.push({ role, text });
      continue;
    }
    const reasoning = paragraphsOf(message, "reasoning");
    const isOwn = message.seq >= firstSeq && !message.inherited && !masked.has(message.id);
    const { weight } = message;
    const trains = isOwn && weight !== 0 && calls.every((call) => call.name !== "" && isObject(call.arguments));
    if (text || reasoning || calls.length > 0)
      entries.push({ role: "assistant", text, reasoning, calls, trains, weight });
    else omit("empty replies");
  }
  return entries;
}

/** Chat templates need a user's turn to start from, and nothing is learned from what follows the last reply. */
function trimmedForTraining(entries: readonly RowMessage[], omit: NoteOmission): RowMessage[] {
  const answered = entries.slice(0, entries.findLastIndex(isAssistant) + 1);
  if (answered.length < entries.length) omit("messages after the last reply", entries.length - answered.length);
  if (answered.find(({ role }) => role !== "system")?.role === "user") return answered;
  omit("prompts that were not recorded (left empty)");
  return [{ role: "user", text: "" }, ...answered];
}

export function* trainingRows({ model, liveThreads }: Run, writing: WriteContext): Generator<Row> {
  const { omit } = writing;
  const tools = declaredTools(model.tools);
  const undefinedTools = model.tools.filter(({ declared, inputSchema }) => !declared || inputSchema === undefined);
  if (undefinedTools.length > 0) omit("tool schemas that were not recorded", undefinedTools.length);
  for (const thread of liveThreads) {
    const steps = groupBy(thread.steps, ({ message }) => message);
    for (const context of contextsOf(thread.trajectory, omit)) {
      const entries = entriesOf(context, steps, writing);
      if (!entries.some(isTrained)) {
        omit("rows with nothing to train on");
        continue;
      }
      for (const message of context.system) reportParts(message, omit);
      const system = paragraphs([...new Set(context.system.map((message) => paragraphsOf(message)))]);
      yield { system, tools, entries: trimmedForTraining(entries, omit) };
    }
  }
}
