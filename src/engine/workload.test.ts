import { expect, test } from "vitest";
import { MIB } from "../base/limits.js";
import { workloadOf } from "./workload.js";

const files = (count, mebibytes) => Array(count).fill({ kind: "file", file: { size: mebibytes * MIB } });

test.each([
  ["nothing", [], undefined, 1, 0],
  ["a small batch", files(7, 1), undefined, 1, 0],
  ["one large file, which may exhaust a heap", files(1, 600), undefined, 1, 1],
  ["small files, which the main thread reads too", files(20, 1), undefined, 2, 1],
  ["more small files than the cores can take", files(500, 1), undefined, 4, 3],
  ["large files", files(9, 50), undefined, 4, 4],
  ["a few large files among many small ones", [...files(100, 1), ...files(2, 50)], undefined, 4, 4],
  ["jobs that are asked for", files(20, 1), 6, 6, 6],
  ["more jobs than files", files(2, 1), 6, 2, 2],
  ["no jobs", files(9, 50), 0, 1, 0],
])("threads and workers on four cores for %s", (_, found, jobs, threads, workers) => {
  expect(workloadOf(found, jobs, 4)).toMatchObject({ threads, workers, hasFreeCore: threads < 4 });
});
