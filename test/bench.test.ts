// The benchmark's loads, and the checks on its contenders. Nothing is timed here.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { verify } from "../bench/contender.js";
import { writeSessions } from "../bench/loads/claude-code.js";
import { LOADS } from "../bench/loads/table.js";
import { COMMANDS, FLOOR } from "../bench/ours.js";
import { describeRace } from "../bench/report.js";
import { sum } from "../src/base/collections.js";
import { filesUnder, folderWith, readPath } from "./support.js";

/** Enough for several sessions, and for a compaction in one. */
const sizeFor = (format) => (format === "claude-code" || format === "opencode" ? 2e6 : 2e5);

describe.each(LOADS)("$title", ({ format, generate }) => {
  test("reads as ok, with the totals that the generator claims", async () => {
    const { path, bytes, totals } = generate(folderWith(), sizeFor(format));
    const inspections = (await readPath(path)).map(({ inspection }) => inspection);
    const total = (of) => sum(inspections.map(({ counts }) => of(counts) ?? 0));
    expect(inspections.map(({ source, verdict }) => `${source} ${verdict}`)).toEqual(
      Array(totals.sessions).fill(`${format} ok`),
    );
    expect(totals).toMatchObject({
      toolCalls: total(({ toolCalls }) => toolCalls),
      inputTokens: total(({ usage }) => usage?.inputTokens),
      outputTokens: total(({ usage }) => usage?.outputTokens),
    });
    expect(totals.toolCalls).toBeGreaterThan(100);
    expect(bytes).toBe(sum(filesUnder(path).map((file) => readFileSync(file).length)));
  });

  test("is the same each time", () => {
    const written = () => Buffer.concat(filesUnder(generate(folderWith(), 1e5).path).map((file) => readFileSync(file)));
    expect(written().equals(written())).toBe(true);
  });
});

test.each([FLOOR, ...COMMANDS])("$id is verified on a whole load, and not on one that lost a file", ({ prepare }) => {
  const load = writeSessions(folderWith(), 2e6);
  const { timed, audit = timed } = prepare(load, "claude-code");
  const runAndVerify = () => {
    const [program, ...args] = audit.command;
    const cwd = folderWith();
    verify(audit.readTotals(spawnSync(program, args, { cwd, encoding: "utf8" }).stdout, cwd), load.totals);
  };
  runAndVerify();
  writeFileSync(filesUnder(load.path)[0], "{}\n");
  expect(runAndVerify).toThrow("and the load has");
});

test("a table has the median times, the highest memory, and no figure for a failure", () => {
  const costs = (...walls) => walls.map((wall) => ({ wallSeconds: wall, cpuSeconds: 2 * wall, peakBytes: wall * 1e7 }));
  const results = [
    { label: "floor", costs: costs(9, 1, 2) },
    { label: "even", costs: costs(10, 4, 6, 2) },
    { label: "wrong", costs: costs(1), problem: "failed" as const },
  ];
  expect(describeRace("Load", writeSessions(folderWith(), 1), results).split("\n").slice(-3)).toEqual([
    "| floor | 2.00 s | 1.00 | 4.00 s | 90 MB | 3 | 1.00–9.00 s |",
    "| even | 5.00 s | 2.50 | 10.00 s | 100 MB | 4 | 2.00–10.00 s |",
    "| wrong | failed |  |  |  |  |  |",
  ]);
});
