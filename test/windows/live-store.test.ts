// Windows' sharing modes can make a reader fail, or make it fail the writer.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseLines, ROOT, sample } from "../support.js";
import { onWindows, start, windowsFolderWith, windowsPath } from "./support.js";

const WRITER = windowsPath(join(ROOT, "test/limits/busy-writer.mjs"));

test.each(["wal", "wal, closed after each write", "rollback journal"])(
  "a store is read while its agent writes, and the agent goes on: %s",
  async (habit) => {
    const home = windowsFolderWith({ "state.db": readFileSync(sample("hermes/state.db")) });
    const agent = start([WRITER, "state.db", habit, "2", "10"], home, { input: null });
    await expect.poll(() => agent.read("stdout") || agent.read("stderr"), { timeout: 60_000 }).toBe("ready\n");
    const { stdout } = await onWindows(["inspect", `${windowsPath(home)}\\state.db`, "--json"], windowsFolderWith());
    expect(parseLines(stdout)).toMatchObject([{ source: "hermes", verdict: "ok" }]);
    expect([agent.read("code"), agent.read("stderr")]).toEqual(["", ""]);
  },
);
