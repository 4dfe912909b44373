import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { holds, jsonLike } from "../../test/fuzz.js";
import { asContent, asName, asNumber, canonicalJson, parseJson, tryJson } from "./json.js";
import { allowStringify, stringifyJson } from "./long-integers.js";

const ID = 7340032981234567891n;

test.each([
  ["9007199254740991", 9007199254740991],
  ["9007199254740993", 9007199254740993n],
  ["-9007199254740993", -9007199254740993n],
  // A number that gives the same digits again, as all do that a program wrote from one.
  ["7340032981234568000", 7340032981234568000],
  ["1e30", 1e30],
  [`[${ID}.0,0.${ID},1e-${ID}]`, [Number(ID), Number(`0.${ID}`), 0]],
  [`{"a\\\\":${ID},"b":" ${ID},\\" ${ID} ","c":[ ${ID}\n]}`, { "a\\": ID, b: ` ${ID}," ${ID} `, c: [ID] }],
])("%s parses to its value", (text, value) => {
  expect(parseJson(text)).toEqual(value);
});

test("an integer too long to convert in time stays text", () => {
  expect(parseJson(`[${"7".repeat(5000)}]`)).toEqual(["7".repeat(5000)]);
});

test("a long integer makes no broken JSON valid, and no key special", () => {
  expect(tryJson(`{ ${ID} :1}`)).toBeUndefined();
  expect(stringifyJson(parseJson(`{"__proto__":${ID}}`))).toBe(`{"__proto__":${ID}}`);
});

test("JSON with integers of any length is written as it was read", () => {
  const integer = fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n }).map(String);
  const string = fc.tuple(jsonLike, integer, jsonLike).map((pieces) => JSON.stringify(pieces.join("")));
  holds(
    fc.property(fc.array(fc.oneof(integer, string)), (items) => {
      const text = `{"a":[${items}]}`;
      const value = parseJson(text);
      expect([stringifyJson(value), canonicalJson(value), asContent(value)]).toEqual([text, text, text]);
    }),
  );
});

test("as a name it has its digits, and as an amount it is the nearest number", () => {
  expect([asName(ID), asNumber(ID)]).toEqual([`${ID}`, Number(ID)]);
});

test("a program's own form for bigints changes nothing", () => {
  Reflect.set(BigInt.prototype, "toJSON", () => "changed");
  onTestFinished(() => void Reflect.deleteProperty(BigInt.prototype, "toJSON"));
  expect(stringifyJson({ id: ID }, 1)).toBe(`{\n "id": ${ID}\n}`);
});

test("JSON.stringify can be allowed, at any level", () => {
  const value = { order: { ids: [ID, 1], id: ID } };
  allowStringify(value);
  expect(JSON.stringify(value)).toBe(`{"order":{"ids":["${ID}",1],"id":"${ID}"}}`);
  expect(JSON.stringify(value.order.ids)).toBe(`["${ID}",1]`);
  expect(structuredClone(value)).toEqual({ order: { ids: [ID, 1], id: ID } });
});
