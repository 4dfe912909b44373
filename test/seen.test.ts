import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { qc } from "../src/index.js";
import { lockFile } from "../src/output/lock.js";
import { failuresOf, run, TASKS, transcript, turn } from "./delivery-support.js";
import { writer } from "./instructions.js";
import { folderWith, ROOT, sample, trajkit, zipWith } from "./support.js";

const UNFINISHED = transcript(3, turn(TASKS[2]).slice(0, 2));
const WEEK = { "a.jsonl": run(0), "b.jsonl": run(1), "c.jsonl": UNFINISHED };

/** In a new place each time. */
function delivered(files, name = "week") {
  const inside = Object.entries(files).map(([file, content]) => [`${name}/${file}`, content]);
  return join(folderWith(Object.fromEntries(inside)), name);
}

/** A seen file that holds one delivery. */
async function after(files = WEEK) {
  const seen = join(folderWith(), "seen.json");
  const folder = delivered(files);
  await qc(folder, { seen });
  return { seen, folder, next: (more, options = {}) => qc(delivered(more), { seen, ...options }) };
}

const copiesIn = (outcome) =>
  Object.entries(failuresOf(outcome)).flatMap(([name, ids]) => (ids.includes("duplicate-runs") ? name : []));
const repeatsIn = ({ results }) => results.map(({ checks }) => checks.at(-1).id === "duplicate-instructions");

describe("a run that was accepted fails in another delivery", () => {
  test.each([
    ["under its old name, among new runs", { "a.jsonl": run(0), "b.jsonl": run(3), "c.jsonl": run(4) }, ["a.jsonl"]],
    ["alone", { "a.jsonl": run(0) }, ["a.jsonl"]],
    ["under new names", { "x.jsonl": run(0), "y.jsonl": run(1) }, ["x.jsonl", "y.jsonl"]],
    ["under new ids and times", { "a.jsonl": run(0, 8), "b.jsonl": run(1, 9) }, ["a.jsonl", "b.jsonl"]],
    ["that has all the old runs and more", { ...WEEK, "d.jsonl": run(3) }, ["a.jsonl", "b.jsonl"]],
  ])("%s", async (_, files, copies) => {
    expect(copiesIn(await (await after()).next(files))).toEqual(copies);
  });

  test("that is the old one under another name", async () => {
    const { seen } = await after();
    expect(copiesIn(await qc(delivered(WEEK, "next-week"), { seen }))).toEqual(["a.jsonl", "b.jsonl"]);
  });

  test("but not one that was returned, or that has gone on since", async () => {
    const files = { "x.jsonl": run(2), "y.jsonl": transcript(1, turn(TASKS[0]), turn(TASKS[3])) };
    expect((await (await after()).next(files)).passed).toBe(true);
  });
});

describe("a delivery is not its own duplicate", () => {
  test("when it is judged again, and the file then stays as it was", async () => {
    const { seen, folder } = await after();
    const before = readFileSync(seen, "utf8");
    const outcome = await qc(folder, { seen });
    expect([outcome.batch.passed, ...repeatsIn(outcome)]).toEqual([2, false, false, false]);
    expect(readFileSync(seen, "utf8")).toBe(before);
  });

  test("when its files are named one by one, as a shell does for a wildcard", async () => {
    const { seen, folder } = await after();
    const files = Object.keys(WEEK).map((name) => join(folder, name));
    expect((await qc(files, { seen })).batch.passed).toBe(2);
  });

  test("from another path, packed, or after other settings returned all of it", async () => {
    const { seen, next } = await after();
    const packed = join(folderWith({ "Week.zip": await zipWith(WEEK) }), "Week.zip");
    expect((await qc(packed, { seen })).batch.passed).toBe(2);
    expect((await next(WEEK, { preset: "strict" })).batch.passed).toBe(0);
    expect(copiesIn(await next({ "x.jsonl": run(0) }))).toEqual(["x.jsonl"]);
    expect((await next(WEEK)).batch.passed).toBe(2);
  });

  test("once its returned runs are mended, replaced or removed", async () => {
    const { seen, folder, next } = await after();
    rmSync(join(folder, "c.jsonl"));
    expect((await qc(folder, { seen })).passed).toBe(true);
    writeFileSync(join(folder, "c-mended.jsonl"), run(2));
    expect((await qc(folder, { seen })).passed).toBe(true);
    expect(copiesIn(await next({ "x.jsonl": run(2) }))).toEqual(["x.jsonl"]);
  });

  test("or the duplicate of a later one, though a mended run may be", async () => {
    const { next } = await after();
    await next({ "x.jsonl": transcript(7, turn(TASKS[0], "anew")), "y.jsonl": run(3) });
    const again = await next({ ...WEEK, "c.jsonl": run(3) });
    expect([copiesIn(again), repeatsIn(again)]).toEqual([["c.jsonl"], [false, false, false]]);
  });
});

describe.each(["en", "zh"])("last week's instructions are repeats: %s", (language) => {
  const write = writer(language, "medium");
  const rules = Array.from({ length: 12 }, write.distinct).join(".\n");
  const runsOf = (tasks, first) =>
    Object.fromEntries(
      tasks.map((task, n) => [`${first + n}.jsonl`, transcript(first + n, turn(task, `${first + n}`))]),
    );

  test.each([
    ["bare", (task) => task, 3],
    ["in a harness's text", (task) => `${rules}\n${task}\nStop then.`, 3],
    ["in a harness's text that one run cannot show", (task) => `${rules}\n${task}`, 0],
  ])("%s", async (_, wrap, others) => {
    const template = write.template();
    const old = [template(), ...Array.from({ length: others }, write.distinct)];
    const { next } = await after(runsOf(old.map(wrap), 10));
    const config = { checks: { "duplicate-instructions": { severity: "fatal" } } };
    const outcome = await next(runsOf([old.at(-1), template(), write.distinct()].map(wrap), 20), { config });
    expect(outcome.results.map(({ passed }) => passed)).toEqual([false, false, true]);
  });
});

describe("the file", () => {
  test("holds no text or name, and only the accepted runs", async () => {
    const { seen } = await after({ "ferry.jsonl": run(0), "c.jsonl": UNFINISHED });
    const text = readFileSync(seen, "utf8");
    expect(text).not.toMatch(/ferry|timetable|jsonl|7c1e|trajkit-test/);
    expect(JSON.parse(text)).toMatchObject({ schemaVersion: 1, deliveries: [{ runs: [{}] }] });
  });

  test("of this version goes on catching its runs and templates", async () => {
    const seen = join(folderWith({ "s.json": readFileSync(join(ROOT, "test/stored/seen-v1.json")) }), "s.json");
    const task =
      "The seed catalogue lists tray 10 before tray 2. Make it sort by size, and check that the tests still pass.";
    const files = {
      "a.jsonl": readFileSync(sample("quality/passes-openclaw.jsonl")),
      "b.jsonl": transcript(1, turn(task)),
    };
    const outcome = await qc(folderWith(files), { seen });
    expect([copiesIn(outcome), repeatsIn(outcome)]).toEqual([["a.jsonl"], [false, true]]);
  });

  test("may lie in the delivery, be indented anew, and be given to merge", () => {
    const cwd = folderWith({ "a.jsonl": run(0) });
    expect(trajkit(["qc", ".", "--seen", "seen.json"], { cwd }).code).toBe(0);
    const seen = join(cwd, "seen.json");
    writeFileSync(seen, `\uFEFF${JSON.stringify(JSON.parse(readFileSync(seen, "utf8")), null, 2)}`);
    expect(trajkit(["qc", "."], { cwd }).code).toBe(0);
    expect(trajkit(["qc", ".", "--seen", "seen.json"], { cwd }).code).toBe(0);
    const part = join(folderWith(), "part.jsonl");
    trajkit(["qc", folderWith({ "x.jsonl": run(0) }), "--shard", "1/1", "--partial", part]);
    expect(trajkit(["merge", part, "--seen", seen])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("accepted before"),
    });
    expect(readdirSync(cwd).sort()).toEqual(["a.jsonl", "seen.json"]);
  });

  test.each([
    ["another file", run(0), /not a file that --seen wrote/],
    ["one that is cut off", '{"format":"trajkit-seen","schemaVersion":1,"deliv', /not valid JSON/],
    ["a later version", '{"format":"trajkit-seen","schemaVersion":2}', /(later|newer|upgrade) trajkit/i],
    ["an edited one", '{"format":"trajkit-seen","schemaVersion":1,"deliveries":[{"runs":3}]}', /deliveries\[0\]/],
  ])("is refused, and left alone, if it is %s", async (_, text, error) => {
    const seen = join(folderWith({ "seen.json": text }), "seen.json");
    await expect(qc(folderWith(WEEK), { seen })).rejects.toThrow(error);
    expect(readFileSync(seen, "utf8")).toBe(text);
  });

  test("is not written by a run that stops with an error", () => {
    const cwd = folderWith({ "runs/a.jsonl": run(0), file: "" });
    expect(trajkit(["qc", "runs", "--seen", "seen.json", "--report", "file/r.json"], { cwd }).code).toBe(2);
    expect(readdirSync(cwd).sort()).toEqual(["file", "runs"]);
  });

  test("keeps what runs at the same time accept, and lets only one of them accept a run", async () => {
    const seen = join(folderWith(), "seen.json");
    const weeks = [0, 1, 2].map((task) => folderWith({ [`${task}.jsonl`]: run(task), [`x${task}.jsonl`]: run(4) }));
    const outcomes = await Promise.all(weeks.map((folder) => qc(folder, { seen })));
    expect(outcomes.map(({ batch }) => batch.passed).sort()).toEqual([1, 1, 2]);
    expect(JSON.parse(readFileSync(seen, "utf8")).deliveries.flatMap(({ runs }) => runs)).toHaveLength(4);
  });

  test("is waited for while another run has it, but not if that was killed", async () => {
    const seen = join(folderWith(), "seen.json");
    const release = await lockFile(seen);
    await expect(lockFile(seen, 0)).rejects.toThrow(/Another run is using/);
    release();
    writeFileSync(`${seen}.lock`, JSON.stringify({ format: "trajkit-lock", host: hostname(), pid: 2 ** 30 }));
    (await lockFile(seen, 0))();
    expect(existsSync(`${seen}.lock`)).toBe(false);
  });
});
