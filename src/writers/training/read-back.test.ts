import { expect, test } from "vitest";
import { readFiles } from "../../../test/support.js";
import { sampleModels } from "../../../test/training-support.js";
import { written } from "../../../test/writer-support.js";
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

test.each([
  ["openai", openAiWriter, {}],
  ["openai with objects", openAiWriter, { arguments: "object" }],
  ["sharegpt", shareGptWriter, {}],
])(
  "every sample reads back from %s with each call and its result",
  async (_, writer, options) => {
    for (const model of await sampleModels()) {
      const { documents, omitted } = written(writer, model, options);
      if (documents.length === 0 || omitted["arguments that were not recorded"]) continue;
      const expected = [...trainingRows(model, { masked: new Set(), omit() {} })].map(({ entries }) => {
        const calls = entries.flatMap((entry) => entry.calls ?? []);
        return [writer.id, "ok", sorted(calls.map((call) => [call.name, call.arguments, call.result?.trim()]))];
      });
      const readings = await readFiles({ "rows.jsonl": documents });
      const found = readings.map(
        ({ model: back }) => back && [back.provenance.source, back.provenance.verdict, sorted(callsIn(back))],
      );
      expect.soft(found, model.provenance.input).toEqual(expected);
    }
  },
  60_000,
);
