import { expect, test } from "vitest";
import type { Part } from "../metamodel.js";
import { callKey, commandOf, firstEqualCalls } from "./calls.js";

const part = (fields: object) => fields as Part;
const call = (args: unknown, toolName = "t") => part({ toolName, arguments: args });
const long = (middle: string) => `${"a".repeat(5003)}${middle}${"a".repeat(5000)}`;

test.each([
  ["key order", call({ a: 1, b: { c: 2, d: 3 } }), call({ b: { d: 3, c: 2 }, a: 1 }), true],
  ["volatile arguments", call({ a: 1, Request_ID: "x" }), call({ a: 1, nonce: 7 }), true],
  ["nested volatile names", call({ a: { ts: 1 } }), call({ a: { ts: 2 } }), false],
  ["time", call({ time: "17:00" }), call({ time: "18:00" }), false],
  ["tools", call({}, "a"), call({}, "b"), false],
  ["types", call({ a: 1 }), call({ a: "1" }), false],
  ["swapped values", call({ a: 1, b: 2 }), call({ a: 2, b: 1 }), false],
  ["equal long texts", call({ a: long("x") }), call({ a: long("x") }), true],
  ["one character of a long text", call({ a: long("x") }), call({ a: long("y") }), false],
  ["raw text", part({ rawArguments: "{a" }), part({ rawArguments: "{a" }), true],
])("compares calls: %s", (_, a, b, equal) => {
  expect(callKey(a) === callKey(b)).toBe(equal);
  expect(firstEqualCalls([a, b, a, b])).toEqual(equal ? [0, 0, 0, 0] : [0, 1, 0, 1]);
});

test("a call with unknown arguments equals no other", () => {
  expect(callKey(call(undefined))).toBeUndefined();
  expect(firstEqualCalls([call(undefined), call(undefined)])).toEqual([undefined, undefined]);
});

test.each([
  ["ls -l", "ls -l"],
  [["ls", "-l"], "ls -l"],
  [["/bin/bash", "-lc", "ls -l"], "ls -l"],
  [["cd a", "ls"], "cd a\nls"],
  [7, undefined],
])("reads the command %j", (command, text) => expect(commandOf(call({ command }), "command")).toBe(text));
