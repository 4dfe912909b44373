// LLaMA-Factory skips a row unless its turns alternate and the model has the last one.
import { toJson } from "../base/json.js";
import { paragraphs } from "./messages.js";
import type { FunctionCall } from "./training/calls.js";
import { isTrained, type Reply, type RowMessage, trainingRows } from "./training/rows.js";
import type { LineWriter, NoteOmission } from "./writer.js";

interface Turn {
  readonly from: "human" | "observation" | "gpt" | "function_call";
  readonly value: string;
}

/** All that the model was told, and all that it then said before it was told more. */
interface Exchange {
  readonly prompts: string[];
  readonly replies: Reply[];
}

const isAnswered = ({ result }: FunctionCall): boolean => result !== undefined;
const tagged = (tag: string, body: string): string => `<${tag}>\n${body}\n</${tag}>`;

/** A chat template adds the outer pair of tags. */
const observation = (results: readonly string[]): string => results.join("\n</tool_response>\n<tool_response>\n");

function exchangesOf(entries: readonly RowMessage[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const entry of entries) {
    let exchange = exchanges.at(-1);
    const previous = exchange?.replies.at(-1);
    if (!exchange || (previous && (entry.role !== "assistant" || previous.calls.some(isAnswered)))) {
      exchange = { prompts: [], replies: [] };
      exchanges.push(exchange);
    }
    if (entry.role === "assistant") exchange.replies.push(entry);
    else exchange.prompts.push(entry.text);
  }
  return exchanges;
}

function inputTurn(results: readonly string[], prompts: readonly string[]): Turn {
  const text = paragraphs(prompts);
  if (results.length === 0) return { from: "human", value: text };
  if (!text) return { from: "observation", value: observation(results) };
  // In an observation, the user's words would be taken for a tool's output.
  return { from: "human", value: `${tagged("tool_response", observation(results))}\n${text}` };
}

function modelTurn(replies: readonly Reply[], calls: readonly FunctionCall[]): Turn {
  const reasoning = paragraphs(replies.map((reply) => reply.reasoning));
  const thought = reasoning && `${tagged("think", reasoning)}\n\n`;
  const text = paragraphs(replies.map((reply) => reply.text));
  if (calls.length === 0) return { from: "gpt", value: thought + text };
  const functions = calls.map(({ name, arguments: args }) => ({ name, arguments: args }));
  // Loaders search the value for these tags, so arguments that quote one spell it with an escape.
  const json = toJson(functions.length === 1 ? functions[0] : functions).replace(
    /<(?=\/?(tool_call|think)>)/g,
    "\\u003c",
  );
  const needsTags = text !== "" || reasoning.includes("</think>");
  const said = needsTags ? `${text && `${text}\n`}${tagged("tool_call", json)}` : json;
  return { from: "function_call", value: thought + said };
}

function turnsOf(entries: readonly RowMessage[], omit: NoteOmission): { turns: Turn[]; results: string[] } {
  const turns: Turn[] = [];
  let results: string[] = [];
  for (const { prompts, replies } of exchangesOf(entries)) {
    const joins = Math.max(prompts.length - 1, 0) + replies.length - 1;
    if (joins > 0) omit("breaks between messages of one side", joins);
    // Results pair with calls by order, so the calls that have none go last.
    const made = replies.flatMap((reply) => reply.calls);
    const calls = [...made.filter(isAnswered), ...made.filter((call) => !isAnswered(call))];
    if (calls.length > 0) omit("call ids", calls.length);
    turns.push(inputTurn(results, prompts), modelTurn(replies, calls));
    results = calls.flatMap(({ result }) => result ?? []);
  }
  return { turns, results };
}

function endingBefore(
  entries: readonly RowMessage[],
  isUnfit: (reply: Reply) => boolean,
  omitted: string,
  omit: NoteOmission,
): readonly RowMessage[] {
  const cut = entries.findIndex((entry) => entry.role === "assistant" && isUnfit(entry));
  if (cut < 0) return entries;
  const end = entries.slice(0, cut).findLastIndex(({ role }) => role === "assistant") + 1;
  omit(omitted, entries.length - end);
  return entries.slice(0, end);
}

/** The log does not hold its calls, or they would be misread. */
const hasUnwritableCalls = ({ calls, text, reasoning }: Reply): boolean =>
  calls.some((call) => call.arguments === null || call.name === "") ||
  (calls.length > 0 && (text + reasoning).includes("<tool_call>"));

/** Every reply here is trained on, so the row ends before one that must not be. */
function writablePrefix(entries: readonly RowMessage[], omit: NoteOmission): readonly RowMessage[] {
  const wanted = endingBefore(
    entries,
    ({ weight }) => weight === 0,
    "messages from the first reply whose own weight is 0",
    omit,
  );
  return endingBefore(wanted, hasUnwritableCalls, "messages from the first call that the format cannot express", omit);
}

export const shareGptWriter: LineWriter = {
  id: "sharegpt",
  about: "ShareGPT rows with alternating roles, as LLaMA-Factory loads them",
  layout: "lines",
  isFor: "training",
  masks: false,
  *documents(run, context) {
    const { omit } = context;
    for (const row of trainingRows(run, context)) {
      const entries = writablePrefix(row.entries, omit);
      if (!entries.some(isTrained)) {
        omit("rows with nothing to train on");
        continue;
      }
      for (const entry of entries) {
        if (entry.role === "system") omit("roles of later system messages");
        if (entry.role === "assistant" && !entry.trains) omit("zero weights (these replies will be trained on)");
      }
      const { turns, results } = turnsOf(entries, omit);
      // Every column is in every row and has one type, which Arrow needs.
      yield {
        conversations: turns,
        system: row.system,
        tools: row.tools.length > 0 ? toJson(row.tools) : "",
        final_results: results.length > 0 ? toJson(results) : "",
      };
    }
  },
};
