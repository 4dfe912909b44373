import { setFlagsFromString } from "node:v8";
import { afterEach, expect, test, vi } from "vitest";
import { MIB } from "../../base/limits.js";
import { tuneV8 } from "./tune-v8.js";

vi.mock("node:os", () => ({ availableParallelism: () => 2 }));
vi.mock("node:v8", () => ({ setFlagsFromString: vi.fn() }));

afterEach(() => {
  vi.restoreAllMocks();
  vi.clearAllMocks();
});

function budgetOf(v8, threads, mebibytes, hasSmallFiles = true) {
  vi.spyOn(process, "versions", "get").mockReturnValue({ v8 });
  tuneV8({ threads, workers: threads - 1, bytes: mebibytes * MIB, hasSmallFiles });
  return setFlagsFromString.mock.lastCall?.[0].match(/--interrupt-budget=(\d+)/)[1];
}

test("a V8 that may not know the flags gets none", () => expect(budgetOf("13.6.233", 2, 200)).toBeUndefined());

test("the compiler is left alone where a core is free", () => expect(budgetOf("11.3.244", 1, 200)).toBeUndefined());

test("it waits longest in short work on small files", () => {
  const short = Number(budgetOf("11.3.244", 2, 200));
  expect(Number(budgetOf("11.3.244", 2, 2000))).toBeLessThan(short);
  expect(Number(budgetOf("11.3.244", 2, 200, false))).toBeLessThan(short);
});
