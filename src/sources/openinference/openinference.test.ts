import { expect, test } from "vitest";
import { outline, readOne, sample } from "../../../test/support.js";

test("a Phoenix export, newest span first", async () => {
  const { model } = await readOne(sample("openinference/renewal.json"));
  expect(outline(model)).toEqual([
    "human: Renew my loan.",
    'model: renew({"isbn":"9780141439518"})',
    "tool: renew failed On hold for another reader",
    "model: It is on hold, so I cannot renew it.",
  ]);
  expect(model.trajectories[0]).toMatchObject({ usage: { inputTokens: 150 }, attributes: { sessionId: "desk-4" } });
  expect(model.tools[0].inputSchema.required).toEqual(["isbn"]);
});

test("data-frame records with half-nested messages, beside GenAI attributes", async () => {
  const contents = [
    { "message_content.type": "reasoning", "message_content.text": "greet" },
    { "message_content.type": "text", "message_content.text": "hello" },
  ];
  const record = {
    "context.trace_id": "t",
    "context.span_id": "a",
    span_kind: "LLM",
    "attributes.gen_ai.request.model": "m",
    "attributes.tool.name": null,
    "attributes.llm.input_messages": [{ "message.role": "user", "message.content": "hi" }],
    "attributes.llm.output_messages": [{ "message.role": "assistant", "message.contents": contents }],
  };
  const { model } = await readOne({ "a.json": [record] });
  expect([model.provenance.source, outline(model)]).toEqual([
    "openinference",
    ["human: hi", "model: <reasoning greet> | hello"],
  ]);
});

test("TRAIL, with Python's arguments and hidden ones", async () => {
  const tool = (id, input) => ({
    span_id: id,
    parent_span_id: "root",
    timestamp: `2026-06-01T09:00:0${id}Z`,
    duration: "PT1M0.5S",
    span_attributes: {
      "openinference.span.kind": "TOOL",
      "tool.name": "find",
      "tool.parameters": '{"query":{"type":"string"}}',
      "input.value": input,
      "output.value": "none",
    },
  });
  const children = [
    tool("1", '{"args":["owls"],"kwargs":{},"sanitize_inputs_outputs":false}'),
    tool("2", "__REDACTED__"),
  ];
  const { model } = await readOne({ "a.json": { trace_id: "t", spans: [{ span_id: "root", child_spans: children }] } });
  expect(outline(model)).toEqual([
    'model: find({"query":"owls"})',
    "tool: find gave none",
    "model: find()",
    "tool: find gave none",
  ]);
  expect(model.trajectories[0].messages[1].parts[0].durationMs).toBe(60500);
});
