import { type JsonObject, toJson } from "../base/json.js";
import type { FunctionCall } from "./training/calls.js";
import { type RowMessage, trainingRows } from "./training/rows.js";
import type { LineWriter, WriteOptions } from "./writer.js";

function argumentsText({ arguments: args, spelling }: FunctionCall): string {
  return typeof args === "string" ? args : (spelling ?? toJson(args));
}

function messagesOf(entry: RowMessage, form: WriteOptions["arguments"]): JsonObject[] {
  if (entry.role !== "assistant") return [{ role: entry.role, content: entry.text }];
  const calls = entry.calls.map((call) => ({
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: form === "object" ? call.arguments : argumentsText(call) },
  }));
  const reply = {
    role: "assistant",
    // Empty and not null, since chat templates add to it.
    content: entry.text,
    reasoning_content: entry.reasoning || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
    weight: entry.trains ? (entry.weight ?? 1) : 0,
  };
  const results = entry.calls.flatMap(({ id, result }) =>
    result === undefined ? [] : { role: "tool", tool_call_id: id, content: result },
  );
  return [reply, ...results];
}

export const openAiWriter: LineWriter = {
  id: "openai",
  about: "fine-tuning rows of OpenAI messages, with tools, reasoning and weights",
  layout: "lines",
  isFor: "training",
  masks: true,
  takes: ["arguments"],
  *documents(run, context) {
    for (const { system, tools, entries } of trainingRows(run, context)) {
      const messages = entries.flatMap((entry) => messagesOf(entry, context.arguments));
      yield {
        messages: system ? [{ role: "system", content: system }, ...messages] : messages,
        tools: tools.length > 0 ? tools.map((tool) => ({ type: "function", function: tool })) : undefined,
      };
    }
  },
};
