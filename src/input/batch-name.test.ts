import { homedir } from "node:os";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { batchNameOf } from "./batch-name.js";

test.each([
  ["/in/甲.zip", "甲.zip", ["/in/甲.zip!/", "/in/甲.zip/", "/in/"]],
  ["/in/甲.zip!/week/a.jsonl", "甲.zip", ["/in/甲.zip!/", "/in/甲.zip/", "/in/"]],
  ["./runs/", "runs", ["runs!/", "runs/"]],
  ["/in/runs/**/*.json", "runs", ["/in/runs!/", "/in/runs/", "/in/"]],
  [["/in/a.zip", "/in/b.zip"], "a.zip, b.zip", ["/in/"]],
  [["/in/runs/a/log.json", "/in/runs/b/log.json"], "runs", ["/in/runs/"]],
  [["/in/x/a.zip", "/mnt/b.zip"], "a.zip, b.zip", ["/", "/in/x/", "/mnt/"]],
  [["a/one", "../far/two"], "one, two", ["../far/"]],
  [".", basename(process.cwd()), []],
  ["-", undefined, []],
])("%j is called %s", (paths, name, roots) => {
  expect(batchNameOf(paths)).toEqual({ name, roots });
});

test("the home folder names no batch", () => {
  expect(batchNameOf(homedir()).name).toBeUndefined();
  const names = ["a", "b", "c", "d"].map((name) => join(homedir(), `${name}.no-such-log`));
  expect(batchNameOf(names).name).toBe("a.no-such-log, b.no-such-log, c.no-such-log, …");
});
