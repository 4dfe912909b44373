import { expect, test } from "vitest";
import { readFiles } from "../../../test/support.js";
import { sampleModels, written } from "../../../test/writer-support.js";
import { Run } from "../../model/run/run.js";
import { openAiWriter } from "../openai.js";
import { shareGptWriter } from "../sharegpt.js";
import { trainingRows } from "./rows.js";

const sorted = (calls) => calls.map((call) => JSON.stringify(call)).sort();

function callsIn(model) {
  const parts = model.trajectories[0].messages.flatMap((message) => message.parts);
  return parts
    .filter(({ partType }) => partType === "tool_use")
    .map((call) => [
      call.toolName,
      call.arguments ?? call.rawArguments,
      parts.find((part) => part.call === call.id)?.content?.trim(),
    ]);
}

test("each reply of every sample is trained on once, unless it is only context or has a faulty call", async () => {
  const isSound = ({ partType, toolName, arguments: args }) =>
    partType !== "tool_use" || (toolName && args !== undefined);
  const saysSomething = ({ partType, content }) => content || partType === "tool_use";
  for (const model of await sampleModels()) {
    const own = model.trajectories
      .flatMap(({ messages }) => messages)
      .filter(
        ({ author, inherited, abandoned, weight }) => author === "model" && !inherited && !abandoned && weight !== 0,
      )
      .filter(({ parts }) => parts.every(isSound) && parts.some(saysSomething));
    const trained = written(openAiWriter, model).documents.flatMap(({ messages }) =>
      messages.filter(({ weight }) => weight),
    );
    expect.soft(trained.length, model.provenance.input).toBe(own.length);
  }
}, 60_000);

test.each([
  ["openai", openAiWriter, {}],
  ["openai with objects", openAiWriter, { arguments: "object" }],
  ["sharegpt", shareGptWriter, {}],
])(
  "every sample reads back from %s with each call and its result",
  async (_, writer, options) => {
    for (const model of await sampleModels()) {
      const { documents, omitted } = written(writer, model, options);
      if (omitted["arguments that were not recorded"]) continue;
      if (omitted["messages from the first reply whose own weight is 0"]) continue;
      const expected = [...trainingRows(new Run(model), { masked: new Set(), omit() {} })].map(({ entries }) => {
        const calls = entries.flatMap((entry) => entry.calls ?? []);
        return [writer.id, "ok", sorted(calls.map((call) => [call.name, call.arguments, call.result?.trim()]))];
      });
      const readings = documents.length > 0 ? await readFiles({ "rows.jsonl": documents }) : [];
      const found = readings.map(
        ({ model: back }) => back && [back.provenance.source, back.provenance.verdict, sorted(callsIn(back))],
      );
      expect.soft(found, model.provenance.input).toEqual(expected);
    }
  },
  60_000,
);
