import fc from "fast-check";
import { expect, test } from "vitest";
import { holds, textFrom } from "../../test/fuzz.js";
import { isStandIn, standInFor } from "./stand-ins.js";

const classesOf = (text) => text.replace(/[a-z]/g, "a").replace(/[A-Z]/g, "A").replace(/\d/g, "0");
const VALUES = textFrom([..."kqzTRB0379!@#-_/+="], 60).filter((text) => text.replace(/[^A-Za-z\d]/g, "").length >= 8);

test("a stand-in has the shape of its value, differs from it, and is known for one", () => {
  holds(
    fc.property(VALUES, fc.string(), (value, seed) => {
      const standIn = standInFor(value, seed);
      expect(classesOf(standIn)).toBe(classesOf(value));
      expect([standIn === value, isStandIn(standIn), isStandIn(value)]).toEqual([false, true, false]);
    }),
  );
});

test("a prefix, hexadecimal digits and escapes stay what they are", () => {
  expect(standInFor("sk-7c01f9e2ab44d06b", "a", 3)).toMatch(/^sk-[\da-f]{16}$/);
  expect(standInFor("kq7%40Tm\\nR4", "a")).toBe(standInFor("kq7@Tm\nR4", "a").replace("@", "%40").replace("\n", "\\n"));
});
