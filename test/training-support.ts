import { readOne } from "./support.js";

export const user = (content) => ({ role: "user", content });
export const says = (content, ...tool_calls) => ({
  role: "assistant",
  content,
  ...(tool_calls.length > 0 && { tool_calls }),
});
export const calls = (id, name, args = "{}") => ({ id, type: "function", function: { name, arguments: args } });
export const gives = (tool_call_id, content) => ({ role: "tool", tool_call_id, content });

export async function modelOf(messages, fields = {}) {
  return (await readOne({ "run.json": { messages, ...fields } }, { source: "openai" })).model;
}
