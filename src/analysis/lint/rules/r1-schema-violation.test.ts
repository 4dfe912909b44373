import { expect, test } from "vitest";
import { lintModel, use, verdictsOf } from "../../../../test/lint-support.js";
import { readOne } from "../../../../test/support.js";
import { schemaViolation as rule } from "./r1-schema-violation.js";

const schema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"], additionalProperties: false };
const ahead = { additionalProperties: { pattern: "^(?!x)" }, maxProperties: 1 };
const tools = { a: { schema }, text: { schema: { type: "string" } } };

test.each([
  ["a missing argument", use("a", {}, "ok"), ["hard_defect 0"]],
  ["valid raw text", use("a", {}, "ok", { raw_text: '{"n":1}' }), []],
  ["broken raw text", use("a", {}, "ok", { raw_text: '{"n":' }), ["suppressed not_recorded"]],
  ["hidden arguments", use("a", {}, "ok", { args_unavailable: "redacted" }), ["suppressed not_recorded"]],
  ["free text", use("text", {}, "ok", { raw_text: "*** patch" }), []],
  ["an invalid schema in the log", use("b", {}, "ok", { schema: { type: "dict" } }), ["suppressed needs_contract"]],
  ["a pattern that looks ahead", use("b", { s: "x" }, "ok", { schema: ahead }), ["suppressed needs_contract"]],
  [
    "a breach beside it",
    use("b", { s: "x", t: "y" }, "ok", { schema: ahead }),
    ["hard_defect 0", "suppressed needs_contract"],
  ],
  ["no schema", use("b", {}), ["suppressed needs_contract"]],
  ["the call's own schema", use("b", {}, "ok", { schema }), ["hard_defect 0"]],
])("%s", async (_, steps, expected) => expect(await verdictsOf(rule, steps, tools)).toEqual(expected));

test.each([
  [{ n: 1, added: true }, false, ["candidate"]],
  [{ n: 1, added: true }, true, ["hard_defect"]],
  [{ n: "1" }, false, ["hard_defect"]],
  [{}, false, ["not_recorded"]],
  [{}, true, ["hard_defect"]],
])("an agent's record of %j, failed: %s", async (input, is_error, expected) => {
  const messages = [
    { role: "user", content: "Count." },
    { role: "assistant", content: [{ type: "tool_use", id: "t", name: "a", input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "t", content: "x", is_error }] },
  ];
  const request = { messages, tools: [{ name: "a", input_schema: schema }] };
  const { model } = await readOne({ "request.json": request }, { source: "anthropic" });
  const { findings, suppressions } = lintModel(model, rule);
  expect([...findings.map(({ tier }) => tier), ...suppressions.map(({ gap }) => gap)]).toEqual(expected);
});

test("a schema that was declared after the call proves nothing", async () => {
  const { model } = await readOne({ "trace.json": { steps: use("a", { n: "1" }, "ok") } }, { source: "native" });
  const tools = [{ name: "a", declared: true, inputSchema: schema, loc: { line: 99 } }];
  const { findings } = lintModel({ ...model, tools, capabilities: {} }, rule);
  expect(findings.map(({ tier }) => tier)).toEqual(["candidate"]);
});
