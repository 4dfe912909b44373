import { chmodSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../test/support.js";
import { jobsFolder } from "./folders.js";

const user = process.getuid?.() ?? 0;

describe.skipIf(process.platform === "win32")("the jobs' folder", () => {
  test("is refused if another user owns it", () => {
    expect(() => jobsFolder(folderWith(), user + 1)).toThrow("is not a folder of your own");
  });

  test("is refused if it is a link", () => {
    const temporary = folderWith();
    symlinkSync(folderWith(), join(temporary, `trajkit-jobs-${user}`));
    expect(() => jobsFolder(temporary)).toThrow("is not a folder of your own");
  });

  test("is made private again", () => {
    const temporary = folderWith();
    chmodSync(jobsFolder(temporary), 0o755);
    expect(statSync(jobsFolder(temporary)).mode & 0o777).toBe(0o700);
  });
});
