import { expect, test } from "vitest";
import type { Part } from "../metamodel.js";
import { callKey, commandOf, firstEqualCalls, identicalResults, maskTimes, sameResult } from "./calls.js";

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
  ["1 failed in 0.52s", "1 failed in _"],
  ["took 340 ms, real 1m2.5s, 3 seconds", "took _, real _, _"],
  ["[09:15:02.113] at 2026-03-01T09:15:02Z", "[_] at _Z"],
  ["耗时1.5秒", "耗时_"],
  ['{"duration_ms":12,"count":3}', '{"_,"count":3}'],
  ["a.ts:10:20:30, 14/90, 5 skipped, k8s, 17:00", "a.ts:10:20:30, 14/90, 5 skipped, k8s, 17:00"],
])("masks the times in %s", (text, masked) => expect(maskTimes(text).replaceAll("\0", "_")).toBe(masked));

test.each([
  [{ content: "failed in 1s" }, { content: "failed in 22s" }, true, false],
  [{ content: "1 failed in 1s" }, { content: "2 failed in 1s" }, false, false],
  [{ content: "09:15:02" }, { content: "09:15:03" }, false, false],
  [{ content: "x", exitCode: 1 }, { content: "x", exitCode: 2 }, false, false],
  [{ content: "x", isError: true }, { content: "x" }, false, false],
  [{ attributes: { content: { a: 1, b: 2 } } }, { attributes: { content: { b: 2, a: 1 } } }, true, true],
])("compares the results %j and %j", (a, b, same, identical) => {
  expect([sameResult(part(a), part(b)), identicalResults(part(a), part(b))]).toEqual([same, identical]);
});

test.each([
  ["ls -l", "ls -l"],
  [["ls", "-l"], "ls -l"],
  [["/bin/bash", "-lc", "ls -l"], "ls -l"],
  [["cd a", "ls"], "cd a\nls"],
  [7, undefined],
])("reads the command %j", (command, text) => expect(commandOf(call({ command }), "command")).toBe(text));
