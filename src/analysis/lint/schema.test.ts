import { expect, test } from "vitest";
import { validate, whyInvalid } from "./schema.js";
import { describeBreaches } from "./schema-breaches.js";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const siblings = {
  definitions: { any: {} },
  properties: { a: { $ref: "#/definitions/any", type: "string", minimum: 5 } },
};
const outside = "has a $ref to something outside it or missing";

function said(schema, value) {
  const { breaches, unchecked } = validate(schema, value);
  return breaches.map(({ path, keyword }) => `${path} ${keyword}`).concat(unchecked?.en ?? []);
}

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
  [true, 1, []],
  [{ uniqueItems: true }, [1, "1", [1], { a: 1 }], []],
  [{ uniqueItems: false }, [1, 1], []],
  ["object", {}, "is not a valid JSON Schema"],
  [{ $ref: "#/$defs/gone" }, {}, outside],
  [{ $ref: "other.json" }, {}, outside],
  [{ $ref: "#" }, {}, "refers to itself without end"],
])("%j on %j", (schema, value, expected) => {
  expect(said(schema, value)).toEqual([expected].flat());
});

const UNDECIDED = "has a pattern that cannot be matched in linear time";
const WORDS = "^(\\w+\\s?)*$";
const SENTENCE = `${"several plain words ".repeat(9)}!`;
const ahead = { pattern: "^(?!x)" };
const eight = [..."abcdefgh"];

test.each([
  [{ pattern: WORDS }, SENTENCE, ["(root) pattern"]],
  [{ propertyNames: { pattern: WORDS } }, { [SENTENCE]: 1 }, ["(root) propertyNames"]],
  [
    { patternProperties: { [WORDS]: true }, additionalProperties: false },
    { [SENTENCE]: 1 },
    ["(root) additionalProperties"],
  ],
  [ahead, "x", [UNDECIDED]],
  [ahead, "y", [UNDECIDED]],
  [{ properties: { a: ahead }, required: ["b"] }, {}, ["(root) required"]],
  [{ items: ahead, maxItems: 2 }, eight, ["(root) maxItems", UNDECIDED]],
  [{ not: ahead }, "x", [UNDECIDED]],
  [{ not: ahead, minLength: 2 }, "x", ["(root) minLength", UNDECIDED]],
  [{ oneOf: [ahead, { type: "string" }] }, "x", [UNDECIDED]],
  [{ oneOf: [ahead, { pattern: "^(?!y)" }] }, "x", [UNDECIDED]],
  [JSON.parse('{"if": {"pattern": "^(?!x)"}, "then": false}'), "x", [UNDECIDED]],
  [{ contains: ahead, maxContains: 1 }, ["x", "y"], [UNDECIDED]],
  [
    { patternProperties: { "^(?!x)": { type: "string" } }, additionalProperties: { type: "null" } },
    { x: null },
    [UNDECIDED],
  ],
  [{ patternProperties: { "^(?!x)": false }, required: ["b"] }, { x: 1 }, ["(root) required", UNDECIDED]],
  [{ items: { not: ahead }, maxItems: 2 }, eight, [UNDECIDED]],
])("patterns: %j on %j", (schema, value, expected) => expect(said(schema, value)).toEqual(expected));

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

test.each(["allOf", "anyOf", "oneOf"])("references that double under %s are given up", (keyword) => {
  const doubling = times(60, (level) => [level, { [keyword]: times(2, () => ({ $ref: `#/$defs/${level + 1}` })) }]);
  const $defs = { ...Object.fromEntries(doubling), 60: { type: "string" } };
  expect(said({ $defs, $ref: "#/$defs/0" }, 1)).toEqual(["takes too many steps to check"]);
});

test("a definition that would be copied into a million places is given up", () => {
  const fields = (field) => ({ properties: Object.fromEntries(times(1000, (index) => [`p${index}`, field])) });
  const schema = { $defs: { wide: fields({ type: "string" }) }, ...fields({ $ref: "#/$defs/wide" }) };
  expect([said(schema, {}), whyInvalid(schema)]).toEqual([["is too large to check"], undefined]);
});

test("a pattern of many different characters is not compiled again for each", () => {
  const characters = times(900, (index) => String.fromCodePoint(0x4e00 + index));
  expect(said({ items: { pattern: characters.join("|") } }, [...characters, "a"])).toEqual(["/900 pattern"]);
});

test("breaches under a reference are listed until copying them takes too long", () => {
  const schema = { items: { $ref: "#" }, type: "array" };
  expect(said(schema, times(2000, Number))).toHaveLength(2000);
  expect(said(schema, Array(50_000).fill(0))).toEqual(["takes too many steps to check"]);
});

test("long lists are checked in full", () => {
  const rows = times(100_000, (id) => ({ id, tag: "a" }));
  const schema = { uniqueItems: true, items: { required: ["id"], properties: { tag: { enum: ["a"] } } } };
  expect(said(schema, rows)).toEqual([]);
  expect(validate(schema, [{ tag: "a", id: 0 }, ...rows]).breaches).toEqual([
    {
      path: "(root)",
      keyword: "uniqueItems",
      message: "must NOT have duplicate items (items ## 0 and 1 are identical)",
      messageZh: "不能有重复项（下标 0 和 1 的两项相同）",
    },
  ]);
  expect(said({ $schema: DRAFT_7, enum: rows }, 1)).toEqual(["(root) enum"]);
});

const ID = 7340032981234567891n;

test.each([
  [{ type: "integer" }, ID, []],
  [{ type: "string" }, -ID, ["(root) type"]],
  [{ const: ID }, ID, []],
  [{ const: ID }, ID + 1n, ["(root) const"]],
  [{ const: ID }, -ID, ["(root) const"]],
  [{ enum: [{ id: ID }] }, { id: ID - 1n }, ["(root) enum"]],
  [{ uniqueItems: true }, [ID, ID + 1n, -ID], []],
  [{ uniqueItems: true }, [ID, ID], ["(root) uniqueItems"]],
  [{ items: { minimum: -ID, maximum: ID } }, [ID, -ID, 0, ID + 1n, -ID - 1n], ["/3 maximum", "/4 minimum"]],
  [{ items: { exclusiveMaximum: 1.5e30 } }, [15n * 10n ** 29n - 1n, 15n * 10n ** 29n], ["/1 exclusiveMaximum"]],
  [{ maximum: Number.MAX_SAFE_INTEGER }, 2n ** 53n + 1n, ["(root) maximum"]],
  [{ maximum: Number.POSITIVE_INFINITY }, ID, []],
  [{ multipleOf: 1000 }, ID, ["has a multipleOf, which cannot be tested on an integer past 2^53"]],
])("long integers: %o on %o", (schema, value, expected) => {
  expect(said(schema, value)).toEqual(expected);
});

test("a message gives the schema's long integer", () => {
  expect(validate({ minimum: -ID }, -ID - 1n).breaches).toMatchObject([{ message: `must be >= ${-ID}` }]);
  expect(whyInvalid({ maximum: ID })).toBeUndefined();
});

test.each([
  [{ type: ["string", "null"] }, 1, "必须是 string 或 null 类型"],
  [{ unevaluatedProperties: false }, { a: 1 }, '不能有未定义的字段 "a"'],
  [{ enum: [1, 2] }, 3, "必须是以下值之一：[1,2]"],
  [{ const: 1 }, 3, "必须等于规定的常量"],
  [{ exclusiveMaximum: 3 }, 3, "必须 < 3"],
  [{ minimum: -ID }, -ID - 1n, `必须 >= ${-ID}`],
  [{ multipleOf: 2 }, 3, "必须是 2 的倍数"],
  [{ minLength: 2 }, "a", "不能少于 2 个字符"],
  [{ pattern: "^b" }, "a", '必须匹配正则表达式 "^b"'],
  [{ prefixItems: [true], items: false }, [1, 2], "不能多于 1 项"],
  [{ contains: { const: 1 }, maxContains: 2 }, [3], "必须有至少 1 项、至多 2 项符合要求"],
  [{ maxProperties: 0 }, { a: 1 }, "不能多于 0 个字段"],
  [{ propertyNames: { maxLength: 1 } }, { ab: 1 }, '不能有名为 "ab" 的字段'],
  [{ dependentRequired: { a: ["b"] } }, { a: 1 }, "有字段 a 时必须同时有字段 b"],
  [{ oneOf: [{ const: 1 }, { const: 2 }] }, 3, "必须恰好符合 oneOf 中的一个 schema"],
  [{ properties: { a: false } }, { a: 1 }, "不允许出现"],
])("breach %# is worded in Chinese", (schema, value, chinese) => {
  expect(validate(schema, value).breaches.map(({ messageZh }) => messageZh)).toEqual([chinese]);
});

test("a summary names the missing fields first, and counts the breaches after the tenth", () => {
  const strays = Object.fromEntries(Array.from({ length: 11 }, (_, index) => [`k${index}`, 1]));
  const { en, zh } = describeBreaches(validate({ required: ["path"], additionalProperties: false }, strays).breaches);
  expect(en).toMatch(/^\(root\) must have required property 'path'; .*"k8" \(and 2 more\)$/);
  expect(zh).toMatch(/^顶层缺少必填字段 "path"；.*"k8"（另有 2 处）$/);
});
