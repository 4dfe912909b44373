import { expect, test } from "vitest";
import { identicalResults, maskTimes, sameResult } from "./results.js";

const result = ({ value, ...part }) => ({ part, value: value ?? part.content });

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
  [{ value: { a: 1, b: 2 } }, { value: { b: 2, a: 1 } }, true, true],
  [{ content: "x", httpStatus: 500 }, { content: "x", httpStatus: 503 }, false, false],
])("compares the results %j and %j", (a, b, same, identical) => {
  expect([sameResult(result(a), result(b)), identicalResults(result(a), result(b))]).toEqual([same, identical]);
});
