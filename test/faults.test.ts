// Signals, closed pipes, full disks and dying workers: nothing half-written, nothing temporary, no false pass.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { parquetWith } from "./container-support.js";
import { canMount, hasShell, stage, until } from "./fault-support.js";
import { databaseWith, jsonl, newStream, parseLines, ROOT, sample, zipWith } from "./support.js";

const LOG = readFileSync(sample("quality/fails-claude-code.jsonl"), "utf8");
const STREAM = readFileSync(sample("claude-code/stream.jsonl"), "utf8");
const CASE = ["--case", sample("cases/book-room.yaml")];
const BASELINE = '{"version":1,"files":{}}';

const FILES = {
  "a.jsonl": LOG,
  "a.zip": await zipWith({ "a.jsonl": newStream(), "b.jsonl": STREAM }),
  "a.db": readFileSync(sample("kilo/recipes.db")),
  "defect.json": { run_id: "r", steps: [{ type: "tool_call", call_id: "1", name: "t", args: {}, raw_text: "{oops" }] },
  // Each starts as an output of its kind does.
  "out/old.json": '{"schemaVersion":1,"trajkitVersion":"old"}',
  "out/old.html": '<?xml version="1.0"?><testsuites name="trajkit old"/>',
  "out/old.jsonl": '{"schemaVersion":1,"provenance":"old"}',
  "out/tools.json": '{"schema_version": 1, "_comment": "A draft by `trajkit init`"}',
  "out/baseline.json": BASELINE,
  "out/tables/sessions.parquet": parquetWith([{ session_key: "old" }]),
};
const INPUTS = ["a.zip", "a.db", "-"];

const WRITERS = [
  ["convert", "--to", "model", "--out", "out/old.jsonl", "--manifest", "out/manifest.json"],
  ["convert", "--to", "xmi", "--out", "out/new/folder/"],
  ["convert", "--to", "parquet", "--out", "out/tables"],
  ["qc", "--report", "out/old.json", "--report", "out/old.html"],
  ["check", "--json", "out/old.json", "--html", "out/old.html", "--baseline", "out/baseline.json", "--update-baseline"],
  ["doctor", "--json", "out/old.json"],
  ["init", "--output", "out/tools.json"],
  ["evaluate", ...CASE, "--out", "out/old.jsonl"],
];

/** Each writer over every kind of input. From one writer to the next, and from one fault to the next, workers come and go. */
const runsFrom = (first: number) =>
  WRITERS.map((writer, index) => [...writer, ...INPUTS, "--jobs", (first + index) % 2 ? "1" : "0"]);
const named = (runs: string[][]) => runs.map((args) => [args.join(" ").replace(ROOT, ""), args] as const);
const preload = (name: string) => ({ NODE_OPTIONS: `--import=${pathToFileURL(join(ROOT, "test/faults", name))}` });
const usageExit = ([command]: string[]) => (command === "qc" ? 2 : 3);

describe.skipIf(!hasShell)("a signal", () => {
  const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

  test.each(named(runsFrom(0)).map((run, index) => [SIGNALS[index % SIGNALS.length], ...run]))(
    "%s amid the first write leaves nothing: %s",
    async (signal, _, args) => {
      const { start, written } = stage(FILES);
      const before = written();
      const { child, exited, output } = start(args, { env: { ...preload("signal-on-draft.mjs"), SIGNAL: signal } });
      child.stdin.end(LOG);
      await output();
      expect(await exited).toEqual([null, signal]);
      expect(written()).toEqual(before);
    },
  );

  test.each(SIGNALS)("%s removes an unpacked zip while standard input is awaited", async (signal) => {
    const { start, under } = stage(FILES);
    const { child, exited } = start(["inspect", "a.zip", "-"]);
    await until(() => under("tmp").length === 4);
    child.kill(signal);
    expect([await exited, under("tmp")]).toEqual([[null, signal], []]);
  });

  test.each([
    ["a.jsonl", "0"],
    ["a.jsonl", "1"],
    ["a.zip", "0"],
    ["a.zip", "1"],
  ])("Ctrl-C ends a read that never pauses: %s --jobs %s", async (input, jobs) => {
    const endless = `${LOG.repeat(500)}{"type":"never-ends"}\n`;
    const { start, written } = stage({ ...FILES, "a.jsonl": endless, "a.zip": await zipWith({ endless }) });
    const before = written();
    const args = ["convert", input, "--to", "model", "--out", "out/old.jsonl", "--jobs", jobs];
    const { child, exited } = start(args, { env: preload("endless-read.mjs") });
    await once(child.stdout, "data");
    child.kill("SIGINT");
    expect([await exited, written()]).toEqual([[null, "SIGINT"], before]);
  });
});

describe.skipIf(!hasShell)("a closed pipe", () => {
  test.each([
    [["inspect", "a.zip", "a.db", sample("refused/stranger.json"), "--json"], 141],
    [["match", "a.zip", sample("refused/stranger.json")], 141],
    [["qc", "a.zip", "--jobs", "2"], 1],
    [["check", "defect.json"], 2],
    [["evaluate", "a.zip", ...CASE], 1],
    [["convert", "a.zip", "a.db", "--to", "model", "--manifest", "out/old.json", "--jobs", "2"], 141],
    [["scorecard", "--demo"], 141],
  ])("is no pass, and leaves nothing: %j", async (args, code) => {
    const { run, written } = stage(FILES);
    const before = written();
    expect(await run(args, { closed: "stdout" })).toMatchObject({ code, stderr: "" });
    expect(written()).toEqual(before);
  });

  test.each(named(WRITERS.filter(([name]) => ["qc", "check", "evaluate"].includes(name))))(
    "costs no file that was asked for: %s",
    async (_, args) => {
      const outcomes = [undefined, "stdout", "stderr"].map(async (closed) => {
        const { run, written } = stage(FILES);
        const { code } = await run([...args, ...INPUTS, sample("refused/stranger.json")], { closed, input: LOG });
        return [code, written()];
      });
      const [usual, ...others] = await Promise.all(outcomes);
      expect(others).toEqual([usual, usual]);
    },
  );
});

describe("a full disk", () => {
  /** Runs with a full disk at `folder`, which holds what the folder held, and copies back what is on it afterwards. */
  const onFullDisk = (folder: string) => ({
    before: ["unshare", "-rm"],
    input: LOG,
    shell: `mkdir disk && mount -t tmpfs -o size=64k none disk && cp -r ${folder}/. disk || exit 99
      cat /dev/zero > disk/filling 2> /dev/null
      mount --bind disk ${folder}
      "$@"; code=$?
      umount ${folder} && rm -r disk/filling ${folder} && cp -r disk ${folder} && exit $code`,
  });

  test.skipIf(!canMount).each(named(runsFrom(1)))("keeps the old outputs: %s", async (_, args) => {
    const { run, written } = stage(FILES);
    const before = written();
    const { code, stderr } = await run(args, onFullDisk("out"));
    expect(stderr).toMatch(/^trajkit: Cannot write out\/.*: the disk is full\.$/m);
    expect([code, written()]).toEqual([usageExit(args), before]);
  });

  test.skipIf(!canMount).each(
    INPUTS.flatMap((input) => [
      [input, "0"],
      [input, "2"],
    ]),
  )("under the temporary folder ends the run, and blames no input: %s --jobs %s", async (input, jobs) => {
    const { run, written } = stage(FILES);
    const before = written();
    const { code, stderr } = await run([...WRITERS[0], "a.jsonl", input, "--jobs", jobs], onFullDisk("tmp"));
    expect(stderr).toMatch(/^trajkit: Cannot write to the temporary folder: the disk is full\. Set TMPDIR/);
    expect([code, written()]).toEqual([3, before]);
  });

  test.skipIf(!existsSync("/dev/full")).each([
    [
      [
        "check",
        "--json",
        "out/old.json",
        "--html",
        "/dev/full",
        "--baseline",
        "out/baseline.json",
        "--update-baseline",
      ],
      '"$@"',
    ],
    [["check", "--json", "out/old.json"], '"$@" > /dev/full'],
    [["evaluate", ...CASE, "--out", "out/old.jsonl"], '"$@" > /dev/full'],
    [["convert", "--to", "model", "--manifest", "out/old.json"], '"$@" > /dev/full'],
  ])("under one output keeps the others as they were: %j", async (args, shell) => {
    const { run, written } = stage(FILES);
    const before = written();
    const { code, stderr } = await run([...args, "a.zip"], { shell });
    expect(stderr).toMatch(/^trajkit: Cannot write .*: the disk is full\.\n$/);
    expect([code, written()]).toEqual([3, before]);
  });

  test
    .skipIf(!hasShell)
    .each([[["convert", "a.jsonl", "--to", "model"]], [["scorecard", "--demo", "--runs", "20", "--json"]]])(
    "that cuts the last write to standard output short is an error: %j",
    async (args) => {
      const { code, stderr } = await stage(FILES).run(args, { shell: 'ulimit -f 1; "$@" > printed' });
      expect([code, stderr]).toEqual([3, expect.stringContaining("Cannot write the output")]);
    },
  );
});

describe("a worker that runs out of memory", () => {
  const [init, , , reply] = parseLines(STREAM);
  const replies = Array.from({ length: 60_000 }, (_, id) => ({
    ...reply,
    message: { ...reply.message, id, content: `${id}`.repeat(300) },
  }));
  const huge = jsonl([init, ...replies]);

  test.each([
    [["convert", "--to", "model", "--out", "out/old.jsonl", "--jobs", "1"], 2],
    [["qc", "--report", "out/old.json", "--jobs", "2"], 1],
    [["check", "--json", "out/old.json"], 3],
    [["evaluate", ...CASE, "--out", "out/old.jsonl", "--jobs", "1"], 3],
  ])("costs one input, which is reported: %j", async (args, expected) => {
    const { run, under, written } = stage({ ...FILES, "huge.jsonl": huge });
    const env = { NODE_OPTIONS: "--max-old-space-size=48" };
    const { code, stdout, stderr } = await run([...args, "a.db", "huge.jsonl", "a.zip"], { env });
    expect(stdout + stderr).toMatch(/huge\.jsonl.*more memory/s);
    expect([code, under("tmp")]).toEqual([expected, []]);
    expect(written()[join(args.find((arg) => arg.startsWith("out/")))]).toContain("c28e6b10");
  });
});

test("a worker that crashes with a database open costs that input, and its copy is removed", async () => {
  const sql = readFileSync(sample("sql/hermes/state.sql"), "utf8");
  const marked = databaseWith(`${sql}; UPDATE messages SET tool_calls = '["crash-here"]' WHERE id = 9`);
  const { run, under } = stage({ ...FILES, marked });
  const args = ["inspect", "a.jsonl", "marked", "a.zip", "--json", "--jobs", "1"];
  const { code, stdout } = await run(args, { env: preload("crashing-worker.mjs") });
  const results = parseLines(stdout);
  const stopped = results.filter(({ reasons }) => reasons[0].message.includes("its worker exited"));
  expect([code, results.length, stopped.map(({ input }) => input), under("tmp")]).toEqual([2, 4, ["marked"], []]);
});
