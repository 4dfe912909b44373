import fc from "fast-check";
import { expect, test } from "vitest";
import { holds, json, jsonLike, jsonObject } from "../../test/fuzz.js";
import { linesOfPointers } from "./pointer-line.js";

const numbered = (text) => text.split("\n").map((line, index) => ({ text: line, number: index + 1 }));
const documents = fc.oneof(jsonObject, fc.array(json, { maxLength: 4 }));
const gaps = fc.array(fc.constantFrom("", " ", "\n", "\r\n", "\n\n\t"), { minLength: 1 });

/** Writes a document with these gaps between its tokens, and notes the line on which it put each value. */
function layOut(document, between) {
  const lines = new Map();
  let text = "";
  let count = 0;
  const put = (token) => {
    text += token + between[count++ % between.length];
  };
  const write = (value, pointer) => {
    lines.set(pointer, text.split("\n").length);
    if (typeof value !== "object" || value === null) return put(JSON.stringify(value));
    const isList = Array.isArray(value);
    put(isList ? "[" : "{");
    for (const [index, [key, member]] of Object.entries(value).entries()) {
      if (index > 0) put(",");
      if (!isList) for (const token of [JSON.stringify(key), ":"]) put(token);
      write(member, `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`);
    }
    put(isList ? "]" : "}");
  };
  write(document, "");
  return { text, lines };
}

test("each value is found on the line where it was written", () =>
  holds(
    fc.property(documents, gaps, jsonLike, (document, between, after) => {
      const { text, lines } = layOut(document, between);
      expect(JSON.parse(text)).toEqual(document);
      expect(linesOfPointers(numbered(text + after))).toEqual(lines);
      const some = [...lines].filter((_, index) => index % 2 === 1);
      expect([...linesOfPointers(numbered(text), new Map(some).keys())]).toEqual(some);
    }),
  ));

test("a cut document gives the first of the same lines", () =>
  holds(
    fc.property(documents, gaps, fc.nat(), (document, between, cut) => {
      const { text, lines } = layOut(document, between);
      const found = [...linesOfPointers(numbered(text.slice(0, cut % text.length)))];
      expect(found).toEqual([...lines].slice(0, found.length));
    }),
  ));
