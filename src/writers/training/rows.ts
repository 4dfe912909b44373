// Training rows, before any format: one for each context of each agent.
import { isObject } from "../../base/json.js";
import type { Model } from "../../model/document.js";
import type { Message, Part } from "../../model/metamodel.js";
import { paragraphs, textOf, uniqueCallIds } from "../messages.js";
import type { NoteOmission, WriteContext } from "../writer.js";
import { argumentsOf, type Call, declaredTools, type FunctionTool } from "./calls.js";
import { type Context, contextsOf } from "./contexts.js";

interface Prompt {
  readonly role: "system" | "user";
  readonly text: string;
}

export interface Reply {
  readonly role: "assistant";
  readonly text: string;
  readonly reasoning: string;
  readonly calls: readonly Call[];
  /** False where the reply is only context. */
  readonly trains: boolean;
}

export type Entry = Prompt | Reply;

interface Row {
  /** Empty where none was recorded. */
  readonly system: string;
  readonly tools: readonly FunctionTool[];
  /** A user speaks before the first reply, and the last entry is a reply. */
  readonly entries: readonly Entry[];
}

const isReply = ({ role }: Message | Entry): boolean => role === "assistant";
export const isTrained = (entry: Entry): boolean => entry.role === "assistant" && entry.trains;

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
function callsByReply(messages: readonly Message[], omit: NoteOmission): Map<Message, Call[]> {
  const results = new Map<string, Part>();
  for (const { parts } of messages) {
    for (const part of parts) if (part.partType === "tool_result") results.set(part.call ?? part.id, part);
  }
  const idOf = uniqueCallIds();
  const callOf = (part: Part): Call => {
    const id = idOf(part);
    const result = results.get(part.id);
    results.delete(part.id);
    if (!result && part.expectsResult !== false) omit("results of unanswered calls");
    if (part.toolName === undefined) omit("tool names that were not recorded");
    return { id, name: part.toolName ?? "", ...argumentsOf(part, omit), result: result && (result.content ?? "") };
  };
  const callsOf = ({ parts }: Message): Call[] => parts.filter(({ partType }) => partType === "tool_use").map(callOf);
  const calls = new Map(messages.filter(isReply).map((reply) => [reply, callsOf(reply)]));
  if (results.size > 0) omit("results without a call", results.size);
  return calls;
}

function entriesOf({ messages, firstSeq }: Context, { masked, omit }: WriteContext): Entry[] {
  const callsIn = callsByReply(messages, omit);
  const entries: Entry[] = [];
  for (const message of messages) {
    reportParts(message, omit);
    const text = textOf(message);
    const calls = callsIn.get(message);
    if (!calls) {
      const role = message.role === "system" ? "system" : "user";
      if (text || message.author === "human") entries.push({ role, text });
      continue;
    }
    const reasoning = textOf(message, "reasoning");
    const isOwn = message.seq >= firstSeq && !message.inherited && !masked.has(message.id);
    const trains = isOwn && calls.every((call) => call.name !== "" && isObject(call.arguments));
    if (text || reasoning || calls.length > 0) entries.push({ role: "assistant", text, reasoning, calls, trains });
    else omit("empty replies");
  }
  return entries;
}

/** Chat templates need a user's turn to start from, and nothing is learned from what follows the last reply. */
function framed(entries: readonly Entry[], omit: NoteOmission): Entry[] {
  const answered = entries.slice(0, entries.findLastIndex(isReply) + 1);
  if (answered.length < entries.length) omit("messages after the last reply", entries.length - answered.length);
  if (answered.find(({ role }) => role !== "system")?.role === "user") return answered;
  omit("prompts that were not recorded (left empty)");
  return [{ role: "user", text: "" }, ...answered];
}

export function* trainingRows(model: Model, writing: WriteContext): Generator<Row> {
  const { omit } = writing;
  const tools = declaredTools(model.tools);
  const undefinedTools = model.tools.filter(({ declared, inputSchema }) => !declared || inputSchema === undefined);
  if (undefinedTools.length > 0) omit("tool schemas that were not recorded", undefinedTools.length);
  for (const trajectory of model.trajectories) {
    for (const context of contextsOf(trajectory, omit)) {
      const entries = entriesOf(context, writing);
      if (!entries.some(isTrained)) {
        omit("rows with nothing to train on");
        continue;
      }
      for (const message of context.system) reportParts(message, omit);
      const system = paragraphs([...new Set(context.system.map((message) => textOf(message)))]);
      yield { system, tools, entries: framed(entries, omit) };
    }
  }
}
