import { existsSync, readdirSync } from "node:fs";
import { SOURCES } from "../src/sources/table.js";
import { readOne, readPath, sample } from "./support.js";

/** The model of every session in the samples of every source. */
export async function sampleModels() {
  const paths = SOURCES.filter(({ id }) => existsSync(sample(id))).flatMap(({ id }) =>
    readdirSync(sample(id))
      .sort()
      .map((name) => sample(`${id}/${name}`)),
  );
  const models = [];
  for (const path of paths) for (const { model } of await readPath(path)) if (model) models.push(model);
  return models;
}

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
