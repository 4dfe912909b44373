import { expect, test } from "vitest";
import { readPath, sample } from "../../test/support.js";
import { openingOf, titlesFrom } from "./titles.js";

const message = (content, fields = {}) => ({ author: "human", parts: [{ partType: "text", content }], ...fields });
const titles = (...models) => titlesFrom(models.map(openingOf));

async function modelWith(messages, title) {
  const [{ model }] = await readPath(sample("quality/passes-openclaw.jsonl"));
  const [main] = model.trajectories;
  const whole = messages.map((each, seq) => ({ ...main.messages[0], purpose: undefined, seq, ...each }));
  return { ...model, sessions: [{ ...model.sessions[0], title }], trajectories: [{ ...main, messages: whole }] };
}

test.each([
  ["its own title", [message("Fix the tide table")], "Tides", "Tides"],
  [
    "no title that is only a time",
    [message("Fix the tide table")],
    "Chat 2026-03-01T10:00:00.000Z",
    "Fix the tide table",
  ],
  ["the person's words", [message("House rules", { author: "harness" }), message("Fix it")], undefined, "Fix it"],
  ["a fork's own prompt", [message("Start", { inherited: true }), message("Try again")], undefined, "Try again"],
  [
    "what follows a task's tag",
    [message("You are a solver.\n<issue>Tides are late</issue>")],
    undefined,
    "Tides are late",
  ],
  [
    "a long first line alone",
    [message("# The tide table is an hour late\r\nSince May.")],
    undefined,
    "The tide table is an hour late",
  ],
  [
    "a line that leads on",
    [message("Please look at this report from a user:\n\nTides are late")],
    undefined,
    "Please look at this report from a user: Tides are late",
  ],
  ["nothing without a prompt", [message("Hello", { author: "model" })], undefined, null],
])("a title is %s", async (_, messages, title, expected) => {
  expect(titles(await modelWith(messages, title))).toEqual([expected]);
});

test("a secret is masked before the title is shortened", async () => {
  const secret = "Hq7Lm2Vx9Rt4".repeat(3);
  const [title] = titles(await modelWith([message(`${"word ".repeat(35)}ghp_${secret} and more words`)]));
  expect(title).toContain("ghp_Hq…[40]");
  expect(title).not.toContain(secret.slice(0, 8));
});

test("an opening that different prompts share is left out, and one task's trials keep theirs", () => {
  const opening = "You work in a sandbox, and answer in one line.";
  expect(titlesFrom(["One", "Two", "Three"].map((task) => [opening, task]))).toEqual(["One", "Two", "Three"]);
  expect(titlesFrom([1, 2, 3].map(() => [opening, "One"]))).toEqual([opening, opening, opening]);
});
