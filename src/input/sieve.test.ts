import fc from "fast-check";
import { expect, test } from "vitest";
import { tryJson } from "../base/json.js";
import { Sieve } from "./sieve.js";

const THIN = { copy: ["agent", "done"], backup: [] };

/** For each line, its value, or its text if the sieve left it to the parser. */
const sift = (text, thin = THIN) =>
  new Sieve(thin).sift(Buffer.from(text)).flatMap((piece) => (Buffer.isBuffer(piece) ? `${piece}` : JSON.parse(piece)));

test("only what a reader reads is kept of a thinned field, and every key stays", () => {
  const record = { id: 1, copy: { text: "潮\n", agent: "a", done: { at: 1 } }, backup: { a: 1 }, after: "潮🌊" };
  expect(sift(JSON.stringify(record))).toEqual([
    { id: 1, copy: { text: null, agent: "a", done: { at: 1 } }, backup: null, after: "潮🌊" },
  ]);
  expect(sift('{"copy": ["a"]}\r\n{ "copy" : { "x" : 1 } } \n')).toEqual([{ copy: null }, { copy: { x: null } }]);
});

test.each([
  ["further in", '{"input":{"copy":{"text":1}}}'],
  ["inside a string", JSON.stringify({ text: '{"copy":{"text":1}}' })],
  ["whose member is spelt with an escape", '{"copy":{"\\u0061gent":"a"}}'],
])("a field %s is left alone", (_, line) => {
  expect(sift(line)).toEqual([JSON.parse(line)]);
});

test.each([
  "",
  " {}",
  "[]",
  "{}{}",
  "\ufeff{}",
  '{"a":1,}',
  '{"a":[1,]}',
  '{"a":01}',
  '{"a":1.}',
  '{"a":-}',
  '{"a":1e}',
  '{"a":fals}',
  '{"copy":{"a":"\\x"}}',
  '{"copy":{"a":"\\u12g4"}}',
  '{"copy":{"a":"\t"}}',
  '{"backup":"cut\\',
  `{"backup":${"[".repeat(300)}${"]".repeat(300)}}`,
])("the line %.30j is left to the parser, and its neighbours are not", (line) => {
  expect(sift(`{"n":1}\n${line}\n{"n":2}`)).toEqual([{ n: 1 }, `${line}\n`, { n: 2 }]);
});

test("lines that are not UTF-8 are left to the parser", () => {
  const bytes = Buffer.from('{"backup":"\xff"}\n', "latin1");
  expect(new Sieve(THIN).sift(bytes)).toEqual([bytes]);
});

test("a long run of lines comes back whole and in order", () => {
  const records = Array.from({ length: 3000 }, (_, n) => ({ n, text: (n % 7 ? "x" : "é潮🌊").repeat(n % 90) }));
  expect(sift(records.map((record) => JSON.stringify(record)).join("\n"))).toEqual(records);
});

test("it takes a line exactly when the parser does, thinned or not, and gives the same value", () => {
  const harm = fc.constantFrom(...'"\\\t}]{[,:0-+.eE u\0\x7f潮', "");
  const value = fc.jsonValue({ maxDepth: 3, stringUnit: "binary" });
  const property = fc.property(value, fc.nat(), harm, fc.nat(1), (copy, place, character, replaced) => {
    const whole = JSON.stringify({ copy: { copy }, last: 1 });
    const at = 1 + (place % (whole.length - 1));
    const line = (whole.slice(0, at) + character + whole.slice(at + replaced)).toWellFormed();
    const parsed = tryJson(line);
    expect(sift(line, {})).toEqual([parsed ?? line]);
    expect(sift(line).map(Object.keys)).toEqual([Object.keys(parsed ?? line)]);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
