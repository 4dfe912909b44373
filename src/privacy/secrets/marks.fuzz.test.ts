import fc from "fast-check";
import { expect, test } from "vitest";
import { holds, textFrom } from "../../../test/fuzz.js";
import { createScanner, patternScanner } from "./marks.js";

const KEYWORDS = ["pass", "password", "pw", "pwd", "key", " -p", "@", ":5432:", "jwt.", "密码"];
const [fast, plain] = [createScanner(KEYWORDS), patternScanner(KEYWORDS)];
const sorted = (marks) => marks.map((mark) => JSON.stringify(mark)).sort();

const PIECES = [
  ...KEYWORDS,
  "Key",
  "PASS",
  "Pw",
  "word",
  "aB3xQ9",
  "abcdefghijkl",
  ...'sSd7_-/.+~ \n"`{é\u0161\u8061\0',
];

test("WebAssembly and the patterns find the same marks, also where a long text is cut into pieces", () => {
  const padding = fc.oneof(fc.constant(0), fc.integer({ min: 16_250, max: 16_400 }));
  holds(
    fc.property(padding, textFrom(PIECES, 40), (length, rest) => {
      const text = " ".repeat(length) + rest;
      expect(sorted(fast(text))).toEqual(sorted(plain(text)));
    }),
    2000,
  );
});

test("a keyword ends a word or a part of a name", () => {
  const found = (text) => fast(text).map(({ keyword }) => keyword);
  expect(found("dbPassword KEYS apiKeyProd db_pw")).toEqual(["password", "key", "key", "pw"]);
  expect(found("passed PASSED keyword upw")).toEqual([]);
});
