import { expect, test } from "vitest";
import { diffOf, shownAtFirst } from "./diff-lines.js";

const SIGNS = { added: "+", removed: "-", kept: " ", hunk: "" };
const edit = (texts) => Object.fromEntries(Object.entries(texts).map(([side, text]) => [side, { text }]));
const spelled = (texts) => diffOf(edit(texts)).map(({ kind, text }) => SIGNS[kind] + text);

test("old and new text give the lines that changed", () => {
  expect(spelled({ removed: "a\nb\nc\n", added: "a\nB\nc\nd\n" })).toEqual([" a", "-b", "+B", " c", "+d"]);
  expect(spelled({ added: "a\n" })).toEqual(["+a"]);
  expect(spelled({ removed: "a\n", added: "a" })).toEqual([" a", "-"]);
});

test("a patch keeps its own context and order", () => {
  const lines = ["@@ def tide():", " a", "--- b", "+++ c", " d"];
  expect(spelled({ patch: lines.join("\n") })).toEqual(lines);
});

test("the change within a line is marked, and keeps characters whole", () => {
  const lines = diffOf(edit({ removed: 'mood = "😀"', added: 'mood = "😁"' }));
  expect(lines.map(({ text, changed }) => text.slice(...changed))).toEqual(["😀", "😁"]);
});

test("texts that differ too much to compare are shown whole", () => {
  const numbered = (word) => ["same", ...Array.from({ length: 3000 }, (_, n) => `${word}${n}`)].join("\n");
  const lines = spelled({ removed: numbered("a"), added: numbered("b") });
  expect([lines.length, lines[0], lines[3001]]).toEqual([6002, "-same", "+same"]);
});

test("a change far down is among the first lines shown", () => {
  const kept = "x\n".repeat(100);
  const lines = diffOf(edit({ removed: `${kept}a`, added: `${kept}b` }));
  const shown = shownAtFirst(lines, 24, -1);
  expect(lines.filter((_, at) => shown[at]).map(({ text }) => text)).toEqual(["x", "x", "x", "a", "b"]);
});
