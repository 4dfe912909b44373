import fc from "fast-check";
import { expect, test } from "vitest";
import { tryJson } from "../base/json.js";
import { Sieve } from "./sieve.js";
import { thinned } from "./thinning.js";

const THIN = { copy: { agent: "keep", done: { at: "drop" }, "*": "drop" }, backup: "drop", at: { at: "blank" } };

/** For each line, its value, or its text if the sieve left it to the parser. */
const sift = (text, thin = THIN) =>
  new Sieve(thin)
    .sift(Buffer.from(text))
    .flatMap((piece) => (Buffer.isBuffer(piece) ? `${piece}` : JSON.parse(piece.list)));

test("members are dropped wherever they stand, and the rest is unchanged", () => {
  const record = {
    backup: 1,
    id: 1,
    copy: { a: "潮\n", b: 2, agent: "a", c: 3, done: { at: 1 }, d: [] },
    after: "é潮🌊",
  };
  expect(sift(JSON.stringify(record))).toEqual([{ id: 1, copy: { agent: "a", done: {} }, after: "é潮🌊" }]);
  expect(sift('{"copy": ["a"]}\r\n{ "copy" : { "x" : 1 , "y" : 2 } } \n')).toEqual([{ copy: ["a"] }, { copy: {} }]);
});

test("a table applies to each object of a list, and only a string is blanked", () => {
  const at = [{ at: "潮\n", other: "x" }, "x", { at: ["x"] }];
  expect(sift(JSON.stringify({ at }))).toEqual([{ at: [{ at: "", other: "x" }, "x", { at: ["x"] }] }]);
});

test.each([
  ["further in", '{"input":{"copy":{"text":1}}}'],
  ["inside a string", JSON.stringify({ text: '{"copy":{"text":1}}' })],
])("a field %s is left alone", (_, line) => {
  expect(sift(line)).toEqual([JSON.parse(line)]);
});

test.each([
  "",
  " {}",
  "[]",
  "{}{}",
  "\ufeff{}",
  '{"copy":{"\\u0061gent":"a"}}',
  '{"backup":1,}',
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

test("what it takes, the parser takes too, with the same value after thinning", () => {
  const harm = fc.constantFrom(...'"\\\t}]{[,:0-+.eE u\0\x7f潮', "");
  const name = fc.constantFrom("copy", "backup", "agent", "done", "at", "*", "", "__proto__");
  const { record } = fc.letrec((tie) => ({
    record: fc.dictionary(name, fc.oneof(fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }), tie("inner")), {
      maxKeys: 4,
    }),
    inner: fc.oneof({ maxDepth: 3 }, fc.constant("x"), tie("record"), fc.array(tie("record"), { maxLength: 2 })),
  }));
  const property = fc.property(record, fc.nat(), harm, fc.nat(1), (value, place, character, replaced) => {
    const whole = JSON.stringify(value);
    const at = 1 + (place % (whole.length - 1));
    const line = (whole.slice(0, at) + character + whole.slice(at + replaced)).toWellFormed();
    const parsed = tryJson(line);
    expect(sift(line, "keep")).toEqual([parsed ?? line]);
    const [sifted] = sift(line);
    if (sifted !== line || !line.includes("\\")) expect(sifted).toEqual(parsed ? thinned(parsed, THIN) : line);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("it takes a string exactly when the parser does, wherever its escapes fall", () => {
  const valid = fc.constantFrom(
    "x",
    "xxxxxxx",
    "n",
    "潮",
    "\\\\",
    "\\\\",
    '\\"',
    "\\n",
    "\\t",
    "\\r",
    "\\/",
    "\\u00e9",
  );
  const piece = fc.oneof({ arbitrary: valid, weight: 80 }, fc.constantFrom("\\", '"', "\t", "\\x", "\\u12"));
  const property = fc.property(fc.array(piece, { maxLength: 120, size: "max" }), (pieces) => {
    const line = `{"text":"${pieces.join("")}"}`;
    expect(sift(line)).toEqual([tryJson(line) ?? line]);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
