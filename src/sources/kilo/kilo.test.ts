import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { databaseWith, readOne, sample } from "../../../test/support.js";
import { kilo } from "./index.js";

test.each([
  ["SELECT 1", "opencode"],
  ["CREATE TABLE kilo_board (id TEXT)", "kilo"],
  ["CREATE INDEX recall_part_search_idx ON part (id)", "kilo"],
  ["UPDATE session SET version = '7.1.0'", "kilo"],
  ["UPDATE part SET data = json_set(data, '$.state.metadata.approval.source', 'project') WHERE id = 'prt_11'", "kilo"],
])("OpenCode's store after %s is read as %s", async (sql, source) => {
  const store = readFileSync(sample("sql/opencode/recipes.sql"), "utf8");
  expect((await readOne({ "opencode.db": databaseWith(store + sql) })).inspection.source).toBe(source);
});

test("knows its homes", () => {
  expect(kilo.homes({ env: { KILO_DB: "D:\\k.db" }, platform: "win32", home: "C:/u" })).toEqual([
    "D:\\k.db",
    "C:/u/.local/share/kilo/kilo*.db",
    "C:/u/.local/share/kilo/opencode*.db",
  ]);
});
