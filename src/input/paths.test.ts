import { linkSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { filesUnder, folderWith, newStream, readOne, readPath, sample, zipWith } from "../../test/support.js";

const logs = (...names) => Object.fromEntries(names.map((name) => [name, newStream()]));
const SESSION = sample("claude-code/session");
const WITH_SIDE_FILES = Object.fromEntries(
  filesUnder(SESSION).map((path) => [join("store", relative(SESSION, path)), readFileSync(path)]),
);
const MAIN_FILE = Object.keys(WITH_SIDE_FILES).find((name) => name.split("/").length === 2);

/** Each input with its verdict unless that is ok, and then each skip. */
async function taken(folder, paths, options = {}) {
  const skips = [];
  const onSkip = ({ input, reason }) => skips.push(`${input}: ${reason}`);
  const readings = await readPath(
    paths.map((path) => `${folder}/${path}`),
    { ...options, onSkip },
  );
  const lines = readings.map(({ inspection: { input, verdict } }) =>
    verdict === "ok" ? input : `${input} ${verdict}`,
  );
  return [...lines, ...skips].map((line) => line.replaceAll(`${folder}/`, ""));
}

afterEach(() => vi.unstubAllEnvs());

describe("wildcards", () => {
  const FILES = {
    ...logs("a.jsonl", "潮.jsonl", "ab.json", "x/c.jsonl", "x/y/d.jsonl", "[1] (2)/e.jsonl", ".git/f.jsonl"),
    "x/notes.md": "Hi",
  };

  test.each([
    ["*.jsonl", ["a.jsonl", "潮.jsonl"]],
    ["?.json*", ["a.jsonl", "潮.jsonl"]],
    ["**/*.jsonl", ["[1] (2)/e.jsonl", "a.jsonl", "x/c.jsonl", "x/y/d.jsonl", "潮.jsonl"]],
    ["x/**", ["x/c.jsonl", "x/y/d.jsonl", "x/notes.md: it is a document, not a log"]],
    ["x/*", ["x/c.jsonl", "x/y/d.jsonl", "x/notes.md: it is a document, not a log"]],
    ["x/*/", ["x/y/d.jsonl"]],
    ["*/y/../c.jsonl", ["x/c.jsonl"]],
    ["[1] (2)/*", ["[1] (2)/e.jsonl"]],
  ])("%s", async (pattern, expected) => expect(await taken(folderWith(FILES), [pattern])).toEqual(expected));

  test("give what the names that a shell puts in their place give", async () => {
    const folder = folderWith(WITH_SIDE_FILES);
    expect(await readPath(`${folder}/*/*.jsonl`)).toEqual(await readPath(join(folder, MAIN_FILE)));
  });

  test("are no wildcards in a name that exists", async () =>
    expect(await taken(folderWith(logs("a*", "ab")), ["a*"])).toEqual(["a*"]));

  test("that match nothing are an error", () =>
    expect(taken(folderWith(FILES), ["a.jsonl", "gone/*.jsonl"])).rejects.toThrow("gone/*.jsonl: nothing matches it"));

  test("may follow a ~", async () => {
    const home = folderWith(FILES);
    vi.stubEnv("HOME", home);
    expect((await readOne("~/x/*.jsonl")).inspection.input).toBe(`${home}/x/c.jsonl`);
  });
});

describe("exclude", () => {
  const fits = (input, pattern) => `${input}: it fits --exclude ${pattern}`;

  test.each([
    ["runs", "old", ["runs/a.jsonl", "runs/z.zip!/d.json", fits("runs/old", "old"), fits("runs/z.zip!/old", "old")]],
    ["runs", "*.json", ["runs/a.jsonl", "runs/old/b.jsonl", "runs/z.zip!/old/c", fits("runs/z.zip!/d.json", "*.json")]],
    [
      "runs",
      "z.zip!/old/",
      ["runs/a.jsonl", "runs/old/b.jsonl", "runs/z.zip!/d.json", fits("runs/z.zip!/old", "z.zip!/old/")],
    ],
    ["runs/old/b.jsonl", "./runs/old", [fits("runs/old/b.jsonl", "./runs/old")]],
    ["runs/**/*.jsonl", "old", ["runs/a.jsonl", fits("runs/old/b.jsonl", "old")]],
    ["runs/old", "runs", ["runs/old/b.jsonl"]],
  ])("%s without %s", async (path, pattern, expected) => {
    const folder = folderWith({
      ...logs("runs/a.jsonl", "runs/old/b.jsonl"),
      "runs/z.zip": await zipWith(logs("old/c", "d.json")),
    });
    expect(await taken(folder, [path], { exclude: [pattern] })).toEqual(expected);
  });

  test("keeps a side file from being read too", async () => {
    const { model } = await readOne(WITH_SIDE_FILES, { exclude: ["subagents"] });
    expect([model.trajectories.length, (await readOne(WITH_SIDE_FILES)).model.trajectories.length]).toEqual([1, 2]);
  });
});

describe.skipIf(process.platform === "win32")("links", () => {
  function linked(files, links) {
    const folder = folderWith({ "runs/.gitkeep": "", ...files });
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
    return folder;
  }

  test("are followed once each, and never in a loop", async () => {
    const folder = linked(logs("runs/z.jsonl", "one/a.jsonl", "two/b.jsonl", "c.jsonl", "beside.jsonl"), {
      "runs/c": "../c.jsonl",
      "runs/c2": "../c.jsonl",
      "runs/gone": "nowhere",
      "runs/latest": "z.jsonl",
      "runs/one": "../one",
      "runs/self": "self",
      "runs/up": "..",
      "one/two": "../two",
      "two/one": "../one",
    });
    expect(await taken(folder, ["runs"])).toEqual([
      "runs/c",
      "runs/gone rejected",
      "runs/one/a.jsonl",
      "runs/one/two/b.jsonl",
      "runs/self rejected",
      "runs/z.jsonl",
      "runs/.gitkeep: it is system or Git metadata",
      "runs/c2: it is a link to runs/c, which is taken once",
      "runs/latest: it is a link to runs/z.jsonl, which is taken once",
      "runs/one/two/one: it is a link to runs/one, which is taken once",
      "runs/up: it is a link to a folder that holds it",
    ]);
    expect(await taken(folder, ["runs/**/?.jsonl"])).toEqual([
      "runs/one/a.jsonl",
      "runs/one/two/b.jsonl",
      "runs/z.jsonl",
    ]);
  });

  test("count once across PATHs, and a hard link is a file of its own", async () => {
    const folder = linked(logs("a"), { b: "a" });
    linkSync(join(folder, "a"), join(folder, "c"));
    expect(await taken(folder, ["a", "b", "c"])).toHaveLength(2);
  });

  test("lead nowhere outside the roots", async () => {
    const folder = linked(logs("a.jsonl", "runs/b.jsonl"), { "runs/out": "../a.jsonl", "runs/in": "b.jsonl" });
    expect(await taken(folder, ["runs"], { within: [join(folder, "runs")], exclude: [".*", "in"] })).toEqual([
      "runs/b.jsonl",
      expect.stringContaining(".gitkeep"),
      expect.stringContaining("runs/in"),
      "runs/out: it is a link to nothing under the roots of trajkit serve",
    ]);
  });

  test("bring the subagents that lie beside their target", async () => {
    const folder = linked(WITH_SIDE_FILES, { "runs/latest.jsonl": `../${MAIN_FILE}` });
    expect((await readOne(join(folder, "runs"))).inspection.counts).toEqual((await readOne(SESSION)).inspection.counts);
  });

  test("bring a store's -wal, which has its newest rows", async () => {
    const folder = linked({ "state.db": readFileSync(sample("hermes/state.db")) }, { "runs/latest": "../state.db" });
    const agent = new DatabaseSync(join(folder, "state.db"));
    onTestFinished(() => agent.close());
    agent.exec("PRAGMA journal_mode = WAL; UPDATE messages SET content = 'Only in the wal' WHERE role = 'user'");
    expect(JSON.stringify((await readOne(join(folder, "runs"))).model)).toContain("Only in the wal");
  });
});
