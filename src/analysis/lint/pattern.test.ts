import { expect, test } from "vitest";
import { pythonPattern, schemaPattern } from "./pattern.js";

test.each([
  ["^\\w+$", "北京", true],
  ["^[\\w-.]+$", "é-a.b", true],
  ["^\\d+$", "１２\n", true],
  ["\\A\\d+\\Z", "12\n", false],
  ["(?i)^error\\:\\ ", "ERROR: x", true],
  ["(?m)^b$", "a\nb\nc", true],
  ["^(?P<x>a)\\-(?P=x)$", "a-a", true],
  ["^a{,2}$", "aaa", false],
  ['{"ok"}', '{"ok"}', true],
  ["^[]$]+$", "]$", true],
  ["^错误\\b", "错误：无", true],
  ["^错误\\b", "错误率", false],
])("%s on %j", (pattern, text, matches) => expect(pythonPattern(pattern).test(text)).toBe(matches));

test("a schema's pattern passes in either language", () => {
  expect(["é", "a"].map((text) => schemaPattern("^\\W$").test(text))).toEqual([true, false]);
  expect(() => schemaPattern("(")).toThrow(SyntaxError);
});
