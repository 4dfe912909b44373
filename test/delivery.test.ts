// What only the whole batch shows: copies, empty sessions and corrupt archives.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../src/analysis/qc/catalogue.js";
import { convert, inspect, qc } from "../src/index.js";
import { failuresOf, run, TASKS, transcript, turn } from "./delivery-support.js";
import { collect, folderWith, parseLines, sample, trajkit, zipWith } from "./support.js";

const judge = (files, options = {}) => qc(folderWith(files), options);
const LONG = transcript(1, turn(TASKS[0]), turn(TASKS[1]));
const ALL_OFF = { skip: CATALOGUE.map(({ id }) => id) };

describe("a copy fails, and names its original", () => {
  test.each([
    ["its bytes", LONG],
    ["other line ends", `\uFEFF${LONG.replaceAll("\n", "\r\n")}`],
    ["its first turn", transcript(1, turn(TASKS[0]))],
    ["a new session id", LONG.replaceAll(/"sessionId":"0+1/g, '"sessionId":"00000009')],
    ["new ids and times", transcript(7, turn(TASKS[0]), turn(TASKS[1])).replaceAll("call_", "toolu_")],
    ["its first turn, with new ids and times", transcript(7, turn(TASKS[0]))],
  ])("with %s", async (_, copy) => {
    const outcome = await judge({ "a.jsonl": LONG, "b.jsonl": copy });
    expect(failuresOf(outcome)).toEqual({ "a.jsonl": "", "b.jsonl": "duplicate-runs" });
    const { copyOf, checks } = outcome.results[1];
    expect(copyOf.input).toBe(outcome.results[0].input);
    expect(checks.at(-1).findings[0].message.zh).toContain(copyOf.input);
    expect([outcome.passed, outcome.skipped, outcome.batch.clusters]).toEqual([false, [], []]);
  });

  test("as a row of a dataset, in one file or in two", async () => {
    const row = (text) => ({ messages: ["user", "assistant"].map((role) => ({ role, content: `${role} ${text}` })) });
    const files = { "a.jsonl": ["x", "y", "x"].map(row), "b.jsonl": ["z", "y"].map(row) };
    const { results } = await judge(files);
    expect(results.map(({ copyOf }) => copyOf?.loc.line)).toEqual([undefined, undefined, 1, undefined, 2]);
  });

  test("and of equal runs, one that passes is kept", async () => {
    const files = { "a.jsonl": `{"cut\n${run(0)}`, "b.jsonl": run(0, 2), "c.jsonl": run(0, 3) };
    expect(failuresOf(await judge(files))).toEqual({
      "a.jsonl": "parseable,duplicate-runs",
      "b.jsonl": "",
      "c.jsonl": "duplicate-runs",
    });
  });
});

describe("no copy is", () => {
  test("another trial of the task", async () => {
    const files = { "a.jsonl": run(0), "b.jsonl": transcript(2, turn(TASKS[0], "another way")) };
    expect((await judge(files)).passed).toBe(true);
  });

  test("a resumed session with work of its own, or its origin", async () => {
    const resumed = LONG.replaceAll(/"sessionId":"0+1/g, '"sessionId":"00000009');
    expect((await judge({ "a.jsonl": run(0), "b.jsonl": resumed })).results.map(({ copyOf }) => copyOf)).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("a benchmark's trial that says the same in another time", async () => {
    const trial = (name, log) => ({
      [`job/${name}/result.json`]: { task_name: "ferry", trial_name: name },
      [`job/${name}/config.json`]: {},
      [`job/${name}/agent/log.jsonl`]: log,
    });
    const slower = run(0, 2).replace("T02:05:00", "T02:09:00");
    const files = { ...trial("ferry__a", run(0)), ...trial("ferry__b", slower), ...trial("ferry__c", run(0, 3)) };
    expect((await judge(files)).results.map(({ passed }) => passed)).toEqual([true, true, false]);
  });

  test("what the agent itself keeps twice", async () => {
    const log = readFileSync(sample("quality/passes-openclaw.jsonl"));
    const name = "sessions/8d2f6b1e-40c7-4a93-b5e8-71c09a3d2f64";
    const files = { [`${name}.jsonl`]: log, [`${name}.checkpoint.41.jsonl`]: log };
    const { passed, results, skipped, batch } = await judge(files);
    expect([passed, results.length, batch.checks[1].status]).toEqual([true, 1, "pass"]);
    expect(skipped).toMatchObject([{ reason: expect.stringContaining("its agent keeps") }]);
    expect((await judge({ ...files, [`${name} - Copy.jsonl`]: log })).batch).toMatchObject({ total: 2, passed: 1 });
  });
});

test("an empty session fails in qc, and other commands skip it", async () => {
  const row = { messages: ["user", "assistant"].map((role) => ({ role, content: "Hello." })) };
  const folder = folderWith({ "a.jsonl": run(0), "b.jsonl": [row, { messages: [] }] });
  expect((await qc(folder, ALL_OFF)).results.map(({ passed }) => passed)).toEqual([true, true, false]);
  expect(await collect(inspect(folder))).toHaveLength(2);
});

test("a trial whose log is empty fails", async () => {
  const files = { "job/t/result.json": { task_name: "t", trial_name: "t" }, "job/t/config.json": {} };
  const outcome = await judge({ ...files, "job/t/agent/trajectory.json": "", "a.jsonl": run(0) });
  expect(failuresOf(outcome)).toEqual({ "a.jsonl": "", "trajectory.json": "parseable" });
});

const stored = await zipWith({ "a.jsonl": run(0), "sessions-index.json": '{"entries":[]}' }, { level: 0 });
test.each([
  ["cut.zip", stored.subarray(0, -30)],
  ["bad-checksum.zip", Buffer.from(stored.toString("latin1").replace("entries", "entriez"), "latin1")],
  ["cut.jsonl.gz", gzipSync(run(0)).subarray(0, -4)],
])("%s does not pass with every check turned off", async (name, bytes) => {
  expect((await judge({ [name]: bytes, "b.jsonl": run(1) }, ALL_OFF)).passed).toBe(false);
});

const stock = (city) =>
  transcript(city.length, turn(`Count the crates in the ${city} warehouse and mail me the list.`));
const MIXED = {
  "a.jsonl": run(0),
  "b.jsonl": run(0),
  "c.jsonl": run(0, 8),
  "d.jsonl": stock("Porto"),
  "e.jsonl": stock("Bergen"),
  "f.jsonl": stock("Antwerp"),
  "qc.cfg": { checks: { "duplicate-instructions": { severity: "fatal" } } },
};
const GATE = ["--exclude", "qc.cfg", "--config", "qc.cfg"];

test("workers, shards and the terminal agree with the report", () => {
  const cwd = folderWith(MIXED);
  const out = folderWith();
  const reportOf = (...args) => {
    const { code, stdout } = trajkit([...args, "--quiet", "--report", join(out, "r.json")], { cwd });
    return { code, stdout, report: JSON.parse(readFileSync(join(out, "r.json"), "utf8")) };
  };
  const alone = reportOf("qc", ".", ...GATE);
  expect(Object.values(failuresOf(alone.report)).map((ids) => ids.replace("duplicate-", ""))).toEqual([
    ...["", "runs", "runs"],
    ...["", "instructions", "instructions"],
  ]);
  expect([alone.code, alone.stdout.match(/^\S+ (pass|fail)/gm).map((line) => line.endsWith("pass"))]).toEqual([
    1,
    alone.report.results.map(({ passed }) => passed),
  ]);
  expect(reportOf("qc", ".", ...GATE, "--jobs", "2")).toEqual(alone);
  const parts = [1, 2].map((index) => join(out, `${index}.jsonl`));
  for (const [index, part] of parts.entries())
    trajkit(["qc", ".", ...GATE, "--shard", `${index + 1}/2`, "--partial", part], { cwd });
  expect(reportOf("merge", ...parts)).toEqual(alone);
});

describe("convert --passing exports what qc accepts", () => {
  const { "qc.cfg": config, ...files } = MIXED;

  test("and its manifest says why", async () => {
    const entries = [];
    const onSession = (entry) => entries.push(entry);
    await convert(folderWith(files), { to: "openai", passing: true, config, write() {}, onSession });
    expect(entries.map(({ kept, failedChecks }) => kept || failedChecks[0].check)).toEqual([
      ...[true, "duplicate-runs", "duplicate-runs"],
      ...[true, "duplicate-instructions", "duplicate-instructions"],
    ]);
    expect(entries[1].failedChecks[0].message).toContain("a.jsonl");
  });

  test("in shards too", () => {
    const cwd = folderWith(MIXED);
    const inputs = ["1/2", "2/2"]
      .flatMap((shard) =>
        parseLines(trajkit(["convert", ".", "--to", "model", "--passing", ...GATE, "--shard", shard], { cwd }).stdout),
      )
      .map(({ provenance }) => basename(provenance.input));
    expect(inputs.sort()).toEqual(["a.jsonl", "d.jsonl"]);
  });

  test("without naming a file that is to be hidden", async () => {
    const entries = [];
    const options = {
      to: "model",
      passing: true,
      redact: "anchor",
      write() {},
      onSession: (each) => entries.push(each),
    };
    await convert(folderWith({ "tides.jsonl": run(0), "tides-2.jsonl": run(0, 2) }), options);
    expect(entries.map(({ kept }) => kept).sort()).toEqual([false, true]);
    expect(JSON.stringify(entries)).not.toContain("tides");
  });
});

test("--skip turns checks off, and refuses one that is unknown", async () => {
  const skip = ["--skip", "min-turns,tool-count", "--skip", "duplicate-runs"];
  const { checks } = JSON.parse(trajkit(["qc", "--print-config", ...skip]).stdout);
  expect(Object.keys(checks).filter((id) => !checks[id].enabled)).toEqual([
    "min-turns",
    "tool-count",
    "language-ratio",
    "duplicate-runs",
  ]);
  const files = { "a.jsonl": run(0), "b.jsonl": run(0) };
  expect((await judge(files, { skip: ["duplicate-runs"] })).batch.passed).toBe(2);
  await expect(judge(files, { skip: ["min-turn"] })).rejects.toThrow(/no check "min-turn".*min-turns/);
});
