import fc from "fast-check";
import { expect, test } from "vitest";
import { linearPattern } from "../../base/linear-pattern.js";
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
  expect(["é", "a"].map((text) => schemaPattern("^\\W$")(text))).toEqual([true, false]);
  expect(() => schemaPattern("(")).toThrow(SyntaxError);
});

test.each([
  ["^(\\w+\\s?)*$", `${"some words ".repeat(30)}!`, false],
  ["^(\\w+\\s?)*$", "北京 café\n", true],
  ["^(a|aa)+\\b$", `${"a".repeat(5000)}é`, false],
  ["^\\p{Script=Han}\\u00e9\\ud83d\\ude00$", "京é😀", true],
  ["^a{01000}$", "a".repeat(1000), true],
  ["^a{1001}$", "a", undefined],
  ["^(a{40}){40}$", "a", undefined],
  ["a{999}".repeat(11), "a", undefined],
  ["a".repeat(4001), "b", undefined],
  ["a{1000}", "b".repeat(50_000), undefined],
  ["^(?!x)", "a", undefined],
  ["(?<=a)b", "ab", undefined],
  ["(a)\\1", "aa", undefined],
  ["(?P<x>a)(?P=x)", "b", undefined],
])("case %# of a schema's pattern", (pattern, text, matches) => expect(schemaPattern(pattern)(text)).toBe(matches));

const ATOMS =
  String.raw`a b k S é 北 😀 - _ . \. \- \/ \n \r \0 \cJ \x61 \u00e9 \u{1F600} \ud83d\ude00 \ud83d \w \W \d \D \s \S
  \p{Lu} \P{L} \p{Script=Han} [a-k] [^a\n] [\w-.] [^\W\d] [\s\S] [] [^] [\]\b] [(|)] { } ]`.split(/\s+/);
const ANCHORS = ["^", "$", "\\b", "\\A", "\\Z"];
const REPEATS = ["", "", "", "*", "+", "?", "*?", "{2}", "{0}", "{01,2}", "{,2}", "{1,}?"];
const LETTERS = [..."aabkKsSſ\u212aéÉ北😀-_./{]1１ \u00a0\n\n\r\u2028\0\b", "\ud83d"];

const sourceOf = (anchors: string[]) =>
  fc.letrec((tie) => ({
    group: fc.tuple(fc.constantFrom("(", "(?:"), tie("choice")).map(([open, inner]) => `${open}${inner})`),
    repeated: fc
      .tuple(
        fc.oneof({ maxDepth: 2 }, fc.constantFrom(...ATOMS), fc.constantFrom(...ATOMS), tie("group")),
        fc.constantFrom(...REPEATS),
      )
      .map((parts) => parts.join("")),
    row: fc
      .array(fc.oneof(tie("repeated"), tie("repeated"), fc.constantFrom(...anchors)), { maxLength: 3 })
      .map((parts) => parts.join("")),
    choice: fc.array(tie("row"), { minLength: 1, maxLength: 2 }).map((rows) => rows.join("|")),
  })).choice;

const texts = fc.array(fc.string({ unit: fc.constantFrom(...LETTERS), maxLength: 4 }), {
  minLength: 12,
  maxLength: 12,
});

/** V8 also tries an empty match between the halves of a surrogate pair, which the standard does not. */
function nativeTest(pattern: RegExp, text: string): boolean {
  const from = pattern.sticky ? "" : "[^]*?";
  return new RegExp(`${from}(?:${pattern.source})`, `${pattern.flags.replace("y", "")}y`).test(text);
}

test.each([
  ["ECMAScript", [...ANCHORS, "\\B"], ["u", "iu", "msu"], (source, flags) => new RegExp(source, flags)],
  ["Python", ANCHORS, ["", "(?i)", "(?m)", "(?s)"], (source, flags) => pythonPattern(flags + source)],
  ["a command's pattern", [...ANCHORS, "\\B"], ["iy"], (source, flags) => new RegExp(source, flags)],
])("the linear engine agrees with the native one on %s", (_, anchors, flagSets, read) => {
  const seen = { true: 0, false: 0 };
  const agrees = (source, isWhole, flags, samples) => {
    let pattern: RegExp;
    try {
      pattern = read(isWhole ? `^(?:${source})$` : source, flags);
    } catch {
      return;
    }
    // Without the `u` flag, this is an octal escape or a back-reference.
    if (/\\0\d/.test(source)) return;
    for (const text of samples) {
      const expected = nativeTest(pattern, text);
      expect(linearPattern(pattern)?.test(text), `${pattern} on ${JSON.stringify(text)}`).toBe(expected);
      seen[expected]++;
    }
  };
  const property = fc.property(sourceOf(anchors), fc.boolean(), fc.constantFrom(...flagSets), texts, agrees);
  fc.assert(property, { seed: 1, numRuns: 400 });
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(300);
});
