// Sources that are only recognised.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readFiles, readOne, readPath, sample } from "../../test/support.js";
import { findSessions } from "../commands/find/index.js";

const refused = (name) => readFileSync(sample(`refused/${name}`));

test.each([
  ["specstory-history.md", "a Markdown history of SpecStory"],
  ["continue-session.json", "a session file of Continue"],
  ["continue-sessions.json", "the list of sessions of Continue"],
  ["toolbench-answer.json", "an answer file of ToolBench"],
  ["toolbench-rows.json", "a file of training rows of ToolBench"],
])("%s is named for what it is, in a folder and under any name", async (name, what) => {
  const readings = await readFiles({ [name]: refused(name), "other.txt": refused(name) });
  expect(readings.map(({ inspection }) => inspection.reasons)).toEqual(
    Array(2).fill([
      {
        code: "no-reader",
        message: `This is ${what}, which trajkit does not read.`,
        messageZh: expect.stringContaining("不在 trajkit 能读取的范围内"),
      },
    ]),
  );
});

test("an early SpecStory history opens with a heading", async () => {
  const [{ inspection }] = await readFiles({ "a.md": "## SpecStory\r\n\r\n## Loans\r\n\r\n_**User**_\r\n\r\nHello" });
  expect(inspection.reasons[0].code).toBe("no-reader");
});

test("a document that quotes SpecStory's comment is no history", async () => {
  expect(await readFiles({ "notes.md": `# Notes\n\n${refused("specstory-history.md").subarray(0, 60)}` })).toEqual([]);
});

test("such a source cannot be forced or looked for", async () => {
  const message = "continue is recognised, and has no reader.";
  await expect(readPath(sample("refused/continue-session.json"), { source: "continue" })).rejects.toThrow(message);
  await expect(findSessions({ source: "continue" })).rejects.toThrow(message);
});

test("ToolBench's rows are partial when they are forced through ShareGPT", async () => {
  const readings = await readPath(sample("refused/toolbench-rows.json"), { source: "sharegpt" });
  expect(readings.map(({ inspection }) => inspection.verdict)).toEqual(["partial", "partial"]);
});

test("what ToolBench's refusal asks for is read", async () => {
  const { train_messages, function: functions } = JSON.parse(
    String(refused("toolbench-answer.json")),
  ).answer_generation;
  const { inspection, model } = await readOne({ "a.json": { messages: train_messages.at(-1), functions } });
  expect([inspection.verdict, model.tools[0].declared]).toEqual(["ok", true]);
});
