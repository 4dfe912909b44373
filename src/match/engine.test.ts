import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { clearWinner, decide } from "./engine.js";

/** A face whose signals are letters, each with its weight. A subject is the letters that it has. */
function profile(source, weights, extra = {}) {
  const mark = (id) => ({ id, origin: "a test", test: (subject) => subject.includes(id) });
  const signals = Object.entries(weights).map(([id, weight]) => ({ ...mark(id), weight }));
  return {
    source,
    face: "f",
    signals,
    refines: [],
    reference: false,
    ...extra,
    vetoes: (extra.vetoes ?? []).map(mark),
  };
}

const outcome = (profiles, subject) => {
  const decision = decide(profiles, subject);
  return `${decision.outcome} ${decision.best?.source ?? ""}`.trim();
};

test("the score is the share of weight that was hit", () => {
  expect(decide([profile("x", { a: 3, b: 2, c: 1 })], "ac").candidates).toEqual([
    { source: "x", face: "f", score: 0.67, signals: ["a", "c"] },
  ]);
});

test("a source wins from 0.55, and not below", () => {
  expect(outcome([profile("x", { a: 3, b: 3, c: 3, d: 2 })], "ab")).toBe("matched x");
  expect(outcome([profile("x", { a: 3, b: 3 })], "a")).toBe("unknown");
});

test("a lead of exactly 0.20 is enough, and less is not", () => {
  expect(outcome([profile("x", { a: 3, b: 2 }), profile("y", { a: 2, c: 3 })], "a")).toBe("matched x");
  expect(outcome([profile("x", { a: 3, b: 2 }), profile("y", { a: 1, c: 1 })], "a")).toBe("ambiguous x");
});

test("faces of one source are no rivals", () => {
  expect(outcome([profile("x", { a: 3 }), profile("x", { a: 3 }, { face: "g" })], "a")).toBe("matched x");
});

test("a veto takes a face out of the ranking, and is named", () => {
  const profiles = [profile("x", { a: 3 }, { vetoes: ["v"] }), profile("y", { a: 3, b: 1 })];
  expect(outcome(profiles, "av")).toBe("matched y");
  expect(decide(profiles, "av").candidates[0].vetoedBy).toBe("v");
});

test("a face refines another only once it passes the threshold itself", () => {
  const profiles = [profile("general", { a: 3 }), profile("special", { b: 3, c: 2 }, { refines: ["general"] })];
  expect(outcome(profiles, "ab")).toBe("matched special");
  expect(outcome(profiles, "ac")).toBe("matched general");
});

test("a reference face explains, and never wins", () => {
  expect(outcome([profile("x", { a: 3 }, { reference: true })], "a")).toBe("reference x");
});

test("the engine imports nothing", () => {
  expect(readFileSync(new URL("engine.ts", import.meta.url), "utf8")).not.toMatch(/^import /m);
});

test("the quick decision names a winner only where the full one gives it a full score", () => {
  const profiles = [
    profile("x", { a: 3, b: 2 }),
    profile("y", { c: 3, a: 2, d: 1 }, { vetoes: ["v"] }),
    profile("z", { d: 3, e: 2 }, { refines: ["x"] }),
  ];
  for (let bits = 0; bits < 64; bits++) {
    const subject = [..."abcdev"].filter((_, index) => bits & (1 << index)).join("");
    const { outcome: full, best } = decide(profiles, subject);
    expect(clearWinner(profiles, subject)).toEqual(full === "matched" && best.score === 1 ? best : undefined);
  }
});
