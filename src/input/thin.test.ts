import fc from "fast-check";
import { expect, test } from "vitest";
import { tryJson } from "../base/json.js";
import { thinning } from "./thin.js";

const thin = (text) => thinning("copy")(Buffer.from(text)).toString();
const LONG = 'a "long" line\n潮\u0001'.repeat(100);

test("long members of the record's own field go, and all else stays", () => {
  const record = { id: 1, copy: { text: LONG, agent: "a", lines: [LONG], done: true }, after: LONG };
  expect(JSON.parse(thin(JSON.stringify(record)))).toEqual({ ...record, copy: { agent: "a", done: true } });
});

test.each([
  ["further in", { id: 1, input: { a: 1, copy: { text: LONG } } }],
  ["inside a string", { id: 1, text: JSON.stringify({ a: 1, copy: { text: LONG } }) }],
  ["nested too deep", { id: 1, copy: { text: LONG, deep: JSON.parse("[".repeat(255) + "]".repeat(255)) } }],
])("a field %s is left alone", (_, record) => {
  expect(thin(JSON.stringify(record))).toBe(JSON.stringify(record));
});

test("a line parses after thinning exactly when it did before", () => {
  const harm = fc.constantFrom('"', "\\", "\t", "}", "]", "{", ",", ":", "0", "-", "e", " ", "u", "");
  const property = fc.property(fc.array(fc.jsonValue({ maxDepth: 3 })), fc.nat(), harm, (values, place, character) => {
    const whole = JSON.stringify({ id: "x".repeat(1500), copy: { text: LONG.slice(0, 150), values }, last: 1 });
    const at = 1500 + (place % (whole.length - 1500));
    const line = (whole.slice(0, at) + character + whole.slice(at + 1)).toWellFormed();
    const [before, after] = [tryJson(line), tryJson(thin(line))];
    expect(after === undefined).toBe(before === undefined);
    expect(after?.last).toEqual(before?.last);
    expect(thin(whole).length).toBeLessThan(whole.length);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
