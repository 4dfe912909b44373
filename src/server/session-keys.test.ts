import { expect, test } from "vitest";
import { sessionKeys } from "./session-keys.js";

const keysOf = (...sessions) => sessions.map(([input, session]) => ({ input, session })).map(sessionKeys());

test("keys differ, even for sessions without an id, and none reads as a position", () => {
  const keys = keysOf(["a", null], ["a", null], ["a", null], ["b", "x"], ["b", "x"], ["b", "y"]);
  expect(new Set(keys).size).toBe(6);
  for (const key of keys) expect(key).toMatch(/^s[\da-f]{9}(-\d+)?$/);
});

test("a key stays when a refused file before it is read, and so does that file's", () => {
  const before = keysOf(["a", null], ["b", "x"], ["b", "y"]);
  const [first, , ...others] = keysOf(["a", "one"], ["a", "two"], ["b", "x"], ["b", "y"]);
  expect([first, ...others]).toEqual(before);
});
