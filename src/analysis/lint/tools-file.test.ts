import { expect, test } from "vitest";
import { parseTools } from "./tools-file.js";

const schema = { type: "object" };
const listed = [{ name: "a", inputSchema: schema }];

test.each([
  [{ a: { schema }, _comment: "draft", off_limits: { sources: ["x"] } }],
  [{ tools: { a: { schema: {}, parameters: schema, metadata: { polling: null } } } }],
  [[{ type: "function", function: { name: "a", parameters: schema } }]],
  [[{ type: "function", name: "a", parameters: schema }]],
  [[{ name: "a", input_schema: schema }]],
  [{ tools: listed }],
  [{ jsonrpc: "2.0", result: { tools: listed } }],
])("reads %j", (document) => {
  const { tools, warnings } = parseTools(document);
  expect([[...tools], warnings]).toEqual([[["a", { schema }]], []]);
});

test("reads built-in tools, free text, hints and names with an underscore", () => {
  const annotations = { readOnlyHint: false, idempotentHint: true };
  const { tools } = parseTools([
    { type: "web_search" },
    { type: "custom", name: "patch" },
    { name: "put", annotations },
  ]);
  expect(Object.fromEntries(tools)).toEqual({
    web_search: {},
    patch: { schema: { type: "string" } },
    put: { sideEffecting: true, idempotent: true },
  });
  expect([...parseTools({ _private: {} }).tools.keys()]).toEqual(["_private"]);
});

const requiring = (requires) => ({ a: { metadata: { requires } } });
test.each([
  [3, "it must be an object or a list of tools."],
  [{ tools: "a" }, '"tools" must be an object or a list.'],
  [{ a: 1 }, 'the entry "a" must be an object'],
  [[{}], "position 0 has no name"],
  [requiring("b"), "a.metadata.requires must be a list."],
  [requiring([{}]), "requires[0].tool is missing."],
  [requiring([{ tool: "b", sam: [] }]), 'has no key "sam". Did you mean same?'],
  [requiring([{ tool: "b", same: "id" }]), "same must be a list."],
  [requiring([{ tool: "b", succeeded: 1 }]), "must be true or false."],
  [{ off_limits: { sources: [] } }, "at least one source"],
  [{ off_limits: { sources: ["x"], why: "" } }, 'off_limits has no key "why"'],
  [{ off_limits: { sources: ["x"], reason: 1 } }, "reason must be a text."],
])("refuses %j", (document, message) => expect(() => parseTools(document)).toThrow(message));

const field = (a) => ({ properties: { "a/b": a } });
test.each([
  [{ type: "Object" }, 'is not a valid JSON Schema: /type must be equal to one of the allowed values: ["array",'],
  [field({ required: true }), "is not a valid JSON Schema: /properties/a~1b/required must be array."],
  [{ items: [{}], minItems: "1" }, "is not a valid JSON Schema: /minItems must be integer."],
  [{ $defs: { n: { type: "int" } }, $ref: "#/$defs/n" }, "is not a valid JSON Schema: /$defs/n/type must be equal"],
  ["object", "is not a valid JSON Schema: (root) must be an object."],
  [field({ pattern: "(" }), "has a pattern that cannot be read: /properties/a~1b/pattern is no regular expression."],
  [{ patternProperties: { "[": { type: "string" } } }, "has a pattern that cannot be read: /patternProperties/[ is"],
  [{ $ref: "#" }, "refers to itself without end: "],
  [
    { $defs: { n: { $ref: "#/$defs/n" } }, ...field({ $ref: "#/$defs/n" }) },
    "refers to itself without end: /$defs/n/$ref",
  ],
])("refuses the schema %j", (invalid, why) => {
  expect(() => parseTools({ fine: { schema }, a: { schema: invalid } })).toThrow(`the schema of the tool "a" ${why}`);
  expect(() => parseTools([{ name: "a", outputSchema: invalid }])).toThrow(`the output schema of the tool "a" ${why}`);
});

test.each([[true], [{ pattern: "^(?!x)" }], [field({ $ref: "#" })]])("accepts the schema %j", (valid) => {
  expect(parseTools({ a: { schema: valid } }).tools.get("a")).toEqual({ schema: valid });
});

test("warns of flags that it cannot use", () => {
  expect(parseTools({ a: { polling: true, metadata: { idempotent: "yes" } } }).warnings.map(({ en }) => en)).toEqual([
    'a.polling is not used: it belongs under "metadata".',
    "a.metadata.idempotent is not used: it must be true or false.",
  ]);
});

test.each([
  [{ equals: 1 }, "it has no pointer"],
  [{ pointer: "" }, "it has no condition"],
  [{ pointer: "/s", in: [] }, "it has no condition"],
  [{ pointer: "/s", exists: false }, "it has no condition"],
  [{ pointer: "/s", equal: 1 }, 'it has the unknown key "equal"'],
  [{ pointer: "/s", in: "bad" }, '"in" must be a list'],
  [{ pointer: "/s", contains: 1 }, '"contains" must be a string'],
  [{ pointer: "", matches: "(" }, "its pattern is not a valid regular expression"],
])("warns of %j", (failure_when, why) => {
  expect(parseTools({ a: { metadata: { failure_when } } }).warnings.map(({ en }) => en)).toEqual([
    `a.metadata.failure_when is not used: ${why}.`,
  ]);
});

test.each([
  [
    field({ $ref: "#/$defs/n" }),
    "has a $ref to something outside it or missing: /properties/a~1b/$ref names #/$defs/n,",
  ],
  [{ $ref: "other.json" }, "has a $ref to something outside it or missing: /$ref names other.json,"],
])("warns of the schema %j", (dangling, why) => {
  expect(parseTools({ a: { schema: dangling } }).warnings.map(({ en }) => en)).toEqual([
    expect.stringContaining(`"a" is not used: it ${why}`),
  ]);
});
