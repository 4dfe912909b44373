import { expect, test } from "vitest";
import { folderWith } from "../../test/support.js";
import { InputFile } from "./file.js";
import { linesOfPointers, withLines } from "./pointer-line.js";
import { DiskTree } from "./tree.js";

test.each([
  ["nested values", '{\n"a": [\n1,\n{"b":\nnull}\n]\n}', { "": 1, "/a": 2, "/a/0": 3, "/a/1": 4, "/a/1/b": 5 }],
  ["marks inside strings", '[\n"],\\"{",\n"\\\\",\n[],\n{},\n2]', { "/1": 3, "/2": 4, "/4": 6 }],
  ["escaped keys", '{"a/b": 1,\n"~": 2,\n"\\u5317": 3,\n"": 4}', { "/a~1b": 1, "/~0": 2, "/北": 3, "/": 4 }],
  ["a repeated key", '{"a": 1,\n"a": 2}', { "/a": 2 }],
  ["a cut document", '[1,\n"ab', { "/1": 2, "/2": undefined }],
  ["YAML", "steps:\n  - [1]", { "/0": undefined }],
])("%s", (_, text, expected) => {
  const lines = text.split("\n").map((line, index) => ({ text: line, number: index + 1 }));
  expect(Object.fromEntries(linesOfPointers(lines, Object.keys(expected)))).toEqual(expected);
});

test("only a place in this file that lacks a line gets one", () => {
  const file = InputFile.in(new DiskTree(folderWith({ "a.json": "\ufeff[\r\n1,\r\n2]" }), {}), "a.json");
  const places = [{ file: "a.json" }, { file: "b.json" }, { file: "a.json", line: 9 }];
  const items = places.map((place) => ({ loc: { ...place, pointer: "/1" } }));
  expect(withLines(items, file).map(({ loc }) => loc.line)).toEqual([3, undefined, 9]);
});
