import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { outline, readFiles, readOne, readPath, sample } from "../../../test/support.js";
import { STEP_FIELDS, TRACE_FIELDS } from "./schema.js";

const PATH = sample("agent-trace/room.yaml");
const TEXT = readFileSync(PATH, "utf8");
const reasonsOf = async (text) =>
  (await readFiles({ "a.yaml": text })).flatMap(({ inspection }) =>
    inspection.reasons.map(({ message, loc }) => [message, loc?.line]),
  );

test("every field can be given back from the model", async () => {
  const { model } = await readOne(PATH);
  expect(outline(model)).toEqual([
    "human: 预订周五的会议室",
    'model: book_room({"day":"周五"})',
    'tool: book_room gave {"room":"B2"}',
    "model: 已订好 B2。",
  ]);
  const [{ attributes, messages }] = model.trajectories;
  const [, reply, answer] = messages;
  const [{ toolName, arguments: args }] = reply.parts;
  const step = { ...reply.attributes, tool_name: toolName, arguments: args, ...answer.parts[0].attributes };
  expect({ ...attributes, steps: [step] }).toEqual(parse(TEXT));
  expect([reply.usage.inputTokens, reply.durationMs, reply.loc.line]).toEqual([410, 620, 10]);
});

test("steps are prompts, calls and replies, and the final response is not told twice", async () => {
  const [first, second] = await readPath(sample("agent-trace/parcels.jsonl"));
  expect(outline(first.model)).toEqual([
    "human: Where is P7?",
    'model: track({"id":"P7"})',
    "tool: track failed no answer",
    "model: Tracking is down.",
  ]);
  expect(outline(second.model)).toEqual([
    "human: Find parcel P8",
    'model: track({"id":"P8"})',
    "tool: track gave Leeds",
  ]);
});

test("a broken document costs no other", async () => {
  const readings = await readFiles({
    "a.yml": `${TEXT}---\ngoal: a: b\n---\n${TEXT.replace("room-0412", "room-0413")}---\n`,
  });
  expect(readings.map(({ inspection }) => inspection.verdict)).toEqual(["ok", "rejected", "ok"]);
});

test("a version and a long number keep their spelling", async () => {
  const { model } = await readOne({
    "a.yaml": TEXT.replace("v3", "1.10").replace("day: 周五", "day: 12345678901234567891"),
  });
  const [{ attributes, messages }] = model.trajectories;
  expect([attributes.case_version, messages[1].parts[0].arguments]).toEqual(["1.10", { day: 12345678901234567891n }]);
});

test("the blank template has no content", async () => {
  const blank = (fields, indent) =>
    Object.keys(fields)
      .map((name) => `${indent}${name}:\n`)
      .join("");
  const template = blank(TRACE_FIELDS, "").replace("steps:\n", `steps:\n  - ${blank(STEP_FIELDS, "    ").trimStart()}`);
  expect(await reasonsOf(template)).toEqual([["It holds no prompt, reply or tool call.", 1]]);
});

test.each([
  ["deviation:", "deviaton:", "1 record with the unknown field deviaton.", 20],
  ["input_tokens: 410", "input_tokens: many", "The field `cost.input_tokens` should be a whole number, 0 or more.", 23],
  ["deviation:", "step_id:", "one key twice", 20],
  ["deviation: none", "deviation: &a [*a]", "limit of 256 levels", 1],
  ["deviation: none", `deviation: ${"[".repeat(300)}${"]".repeat(300)}`, "limit of 256 levels", 1],
  ["deviation: none", `deviation: [&a x${", *a".repeat(1001)}]`, "limit of 1,000 times", 1],
])("wrong field %# is named with its line", async (from, to, message, line) => {
  expect(await reasonsOf(TEXT.replace(from, to))).toContainEqual([expect.stringContaining(message), line]);
});
