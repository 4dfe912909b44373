import { expect, test } from "vitest";
import { outline, readOne, sample } from "../../../test/support.js";
import { cursor } from "./index.js";

const line = (role, ...content) => ({ role, message: { content } });
const query = line("user", { type: "text", text: "<user_query>a </user_query> b</user_query>" });

test("a transcript has its clock, its withheld reasoning and its subagent", async () => {
  const { model } = await readOne(sample("cursor/delegation/s1/s1.jsonl"));
  expect(outline(model).slice(1)).toEqual([
    "human: 找出未用的图片",
    'model: <reasoning > | Delegating. | Task({"prompt":"List unused images."})',
    "model: 只有 old.png。",
  ]);
  expect(outline(model, 1)).toEqual(["task: List unused images.", "model: old.png"]);
  const [main] = model.trajectories;
  expect(main.messages[1].timestamp).toBe("2026-05-31T18:35:00.000Z");
  expect(main).toMatchObject({ turnEndReason: "completed", subagentLinks: [{ child: "sub1", call: "main.m2.p2" }] });
});

test("ids and results are accepted, and the text twin is not read again", async () => {
  const call = line("assistant", { type: "tool_use", id: "c", name: "Read", input: {} });
  const result = line("user", { type: "tool_result", tool_use_id: "c", content: "x" });
  const { model, inspection } = await readOne({
    "s.jsonl": [query, call, result],
    "s.txt": "user:\n<user_query>a</user_query>",
  });
  expect(outline(model)).toEqual(["human: a </user_query> b", "model: Read({})", "tool: Read gave x"]);
  expect(inspection.verdict).toBe("ok");
});

test("a missing subagent is a loss", async () => {
  const { inspection } = await readOne({
    "s.jsonl": [query, line("assistant", { type: "tool_use", name: "Task", input: {} })],
  });
  expect(inspection.reasons.map(({ code }) => code)).toEqual(["degraded"]);
});

test("the text form keeps reasoning, and a role's name inside a query is text", async () => {
  const { model } = await readOne(sample("cursor/older.txt"));
  expect(outline(model)).toEqual([
    "human: Which port?\nassistant:",
    'model: <reasoning See the settings.> | Read({"path":"app.toml"})',
    "model: Port 8080.",
  ]);
});

test("homes", () => {
  expect(cursor.homes({ env: {}, home: "/h", platform: "linux" })).toEqual(["/h/.cursor/projects/*/agent-transcripts"]);
});

test("the text form is recognised with spaces at its line ends", async () => {
  const { model } = await readOne({ "s.txt": "user:  \n<user_query>a</user_query>  \nassistant:  \nb  \n" });
  expect(outline(model)).toEqual(["human: a", "model: b"]);
});
