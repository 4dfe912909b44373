import { expect, test } from "vitest";
import { normalized } from "./normalize.js";

test("folds width, and joins a letter with its mark", () => expect(normalized("Ａ１ e\u0301 ｶﾞ")).toBe("A1 é ガ"));

test("sorts a long run of marks 128 at a time", () => {
  const sorted = `${"\u0323".repeat(64)}${"\u0301".repeat(64)}\u034f`;
  expect(normalized("\u0301\u0323".repeat(128))).toBe(sorted.repeat(2));
});
