import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../test/container-support.js";
import { collect, folderWith, jsonl, outline, readFiles, readPath, sample } from "../../test/support.js";
import { inspect } from "../index.js";
import { reasonOf } from "../input/skips.js";

const LOG = readFileSync(sample("claude-code/stream.jsonl"));

test.each([
  [["b", "3"], ["b", null], ["--session leaves out 1 of its sessions"]],
  [["a", "b", "3"], ["a", "b", null], []],
])("the sessions %j are picked", async (sessions, expected, rest) => {
  const rows = [{ id: "a", ...chat("A") }, { id: "b", ...chat("B") }, chat("C")];
  const skips = [];
  const onSkip = ({ input, reason }) => skips.push([basename(input), reason]);
  const readings = await readFiles({ "a.jsonl": rows, "b.jsonl": LOG, "c.log": "?" }, { sessions, onSkip });
  expect(readings.map(({ inspection }) => inspection.session)).toEqual(expected);
  expect(skips).toEqual([
    ...rest.map((reason) => ["a.jsonl", reason]),
    ["b.jsonl", reasonOf("noSession")],
    ["c.log", reasonOf("noSession")],
  ]);
});

test("a session of a store is what it is among the others", async () => {
  const all = await collect(inspect(sample("openclaw/store.db")));
  const ids = all.flatMap(({ session }) => session ?? []);
  expect(new Set(ids).size).toBeGreaterThan(1);
  for (const id of ids)
    expect(await collect(inspect(sample("openclaw/store.db"), { sessions: [id] }))).toEqual(
      all.filter(({ session }) => session === id),
    );
});

test("an id that nothing has is an error", () =>
  expect(readFiles({ LOG }, { sessions: ["1", "typo"] })).rejects.toThrow("No input has the session 1 or typo."));

test("a file's name picks all its sessions or one by its place, and the other files are not read", async () => {
  const rows = (...prompts) => prompts.map((prompt) => ({ id: "same", ...chat(prompt) }));
  const files = {
    "a.jsonl": rows("A", "B"),
    "b#1": jsonl(rows("C", "D")),
    "c.jsonl": rows("E"),
    "d.jsonl": rows("A", "B"),
  };
  const folder = folderWith(files).replaceAll("\\", "/");
  const skips = [];
  const sessions = ["a.jsonl#2", "b#1", "b#1#2", "d.jsonl#1"].map((name) => `${folder}/${name}`);
  const readings = await readPath(folder, { sessions, onSkip: ({ input }) => skips.push(basename(input)) });
  expect(readings.map(({ model }) => outline(model)[0])).toEqual(["human: B", "human: C", "human: D"]);
  expect(skips).toEqual(["d.jsonl", "a.jsonl"]);
  await expect(readPath(folder, { sessions: [`${folder}/c.jsonl#2`] })).rejects.toThrow("c.jsonl#2");
});
