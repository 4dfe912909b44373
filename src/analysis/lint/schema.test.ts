import { expect, test } from "vitest";
import { validate } from "./schema.js";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const siblings = {
  definitions: { any: {} },
  properties: { a: { $ref: "#/definitions/any", type: "string", minimum: 5 } },
};
const outside = "has a $ref to something outside it or missing";

test.each([
  [{ required: ["constructor"] }, {}, ["(root) required"]],
  [siblings, { a: 1 }, ["/a minimum", "/a type"]],
  [{ $schema: DRAFT_7, ...siblings }, { a: 1 }, []],
  [
    { $schema: "https://json-schema.org/draft/2019-09/schema", unevaluatedProperties: false },
    { a: 1 },
    ["(root) unevaluatedProperties"],
  ],
  [{ items: [{ type: "string" }] }, [1], ["/0 type"]],
  [{ prefixItems: [{ type: "string" }] }, [1], ["/0 type"]],
  [{ anyOf: [{ type: "string" }, { type: "null" }] }, 1, ["(root) anyOf"]],
  [{ format: "email", id: "x" }, "no", []],
  [{ multipleOf: 0.01 }, 19.99, []],
  [{ type: "string", nullable: true }, null, []],
  [{ $async: true, type: "string" }, 1, ["(root) type"]],
  [{ $id: "same", type: "string" }, 1, ["(root) type"]],
  [{ $id: "same", type: "number" }, 1, []],
  [{ properties: { a: { pattern: "^\\w+\\Z" }, b: { pattern: "^x" } } }, { a: "北京", b: "y" }, ["/b pattern"]],
  [{ pattern: "(" }, "", "has a pattern that cannot be read"],
  [{ type: "dict" }, {}, "is not a valid JSON Schema"],
  ["object", {}, "is not a valid JSON Schema"],
  [{ $ref: "#/$defs/gone" }, {}, outside],
  [{ $ref: "other.json" }, {}, outside],
  [{ $ref: "#" }, {}, "refers to itself without end"],
])("%j on %j", (schema, value, expected) => {
  const found = validate(schema, value);
  expect(typeof found === "string" ? found : found.map(({ path, keyword }) => `${path} ${keyword}`)).toEqual(expected);
});
