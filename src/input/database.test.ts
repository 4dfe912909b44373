import { existsSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { databaseWith, folderWith, zipWith } from "../../test/support.js";
import { LIMITS } from "../base/limits.js";
import { Database, withDatabase } from "./database.js";
import { InputFile } from "./file.js";
import { findInputs } from "./paths.js";
import { Scratch } from "./scratch.js";
import { snapshot } from "./snapshot.js";
import { DiskTree } from "./tree.js";

const values = (file, table, query) =>
  [...withDatabase(file, (database) => database.rows(table, query))].map(({ value }) => value);
const fileOf = (bytes) => InputFile.in(new DiskTree(folderWith({ "a.db": bytes })), "a.db");
const fileWith = (sql) => fileOf(databaseWith(sql));

describe("SQLite", () => {
  /** A store that its agent still has open, with its rows only in the `-wal` file. */
  function liveStore() {
    const folder = folderWith();
    const agent = new DatabaseSync(join(folder, "a.db"));
    onTestFinished(() => agent.close());
    agent.exec("PRAGMA journal_mode = WAL; CREATE TABLE notes (body TEXT); INSERT INTO notes VALUES ('recent')");
    return { folder, agent, file: InputFile.in(new DiskTree(folder), "a.db") };
  }

  test("rows in the -wal file are read, also from a zip, and nothing is written beside the input", async () => {
    const { folder } = liveStore();
    const copies = Object.fromEntries(["a.db", "a.db-wal"].map((name) => [name, readFileSync(join(folder, name))]));
    const left = folderWith({ ...copies, "b.zip": await zipWith(copies) });
    const scratch = new Scratch();
    const stores = (await findInputs([left], scratch)).filter(({ file }) => file.baseName === "a.db");
    expect(stores.map(({ file }) => values(file, "notes"))).toEqual([[{ body: "recent" }], [{ body: "recent" }]]);
    scratch.remove();
    expect(readdirSync(left)).toEqual(["a.db", "a.db-wal", "b.zip"]);
    expect(readFileSync(join(left, "a.db-wal")).equals(copies["a.db-wal"])).toBe(true);
  });

  test("a copy under which the agent wrote is made again, a bounded number of times", () => {
    const { agent, file } = liveStore();
    const scratch = new Scratch();
    let writes = 0;
    const write = () => agent.exec(`INSERT INTO notes VALUES ('${++writes}')`);
    const copy = new DatabaseSync(snapshot(file, scratch, () => writes < 2 && write()));
    expect(copy.prepare("SELECT count(*) AS rows FROM notes").get().rows).toBe(3);
    copy.close();
    expect(() => snapshot(file, scratch, write)).toThrow("changed during each of 8 attempts to copy it");
    expect(writes).toBe(2 + LIMITS.snapshotAttempts);
  });

  test("columns may come and go, and text keeps what follows a NUL", () => {
    const file = fileWith(
      "CREATE TABLE t (owner TEXT, body TEXT); INSERT INTO t VALUES ('a', char(0) || 'json'), ('b', 'other')",
    );
    expect(values(file, "t", { where: { owner: "a" }, orderBy: ["gone"], columns: ["body", "gone"] })).toEqual([
      { body: "\0json" },
    ]);
    expect([values(file, "t", { where: { gone: 1 } }), values(file, "gone")]).toEqual([[], []]);
  });

  test.each(["account", "control_account", "credential", "auth_profile_store", "session_share"])(
    "the table %s cannot be read",
    (table) => {
      expect(() => values(fileWith(`CREATE TABLE ${table} (token TEXT)`), table)).toThrow("never read");
    },
  );

  test.each([
    ["text in UTF-16", "PRAGMA encoding = 'UTF-16be'; PRAGMA journal_mode = WAL;", ""],
    ["a view that names main", "", "CREATE VIEW v AS SELECT * FROM main.t"],
    ["a trigger that names main", "", "CREATE TRIGGER g AFTER DELETE ON t BEGIN SELECT * FROM main.t; END"],
  ])("a database with %s is read", (_, before, after) => {
    const file = fileWith(`${before} CREATE TABLE t (body TEXT); INSERT INTO t VALUES ('潮汐'); ${after}`);
    expect(values(file, "t", { where: { body: "潮汐" } })).toEqual([{ body: "潮汐" }]);
  });

  test("a table whose definition is damaged does not pass for an absent one", () => {
    const bytes = databaseWith("CREATE TABLE t (body TEXT)");
    bytes.write("?", bytes.indexOf("(body"));
    expect(() => values(fileOf(bytes), "t")).toThrow("the database is damaged");
  });

  test("a database that was cut off is refused, though its first table is whole", () => {
    const bytes = databaseWith("CREATE TABLE t (body TEXT); CREATE TABLE later AS SELECT zeroblob(20000)");
    expect(() => values(fileOf(bytes.subarray(0, -4096)), "t")).toThrow("the database is damaged");
  });

  test("a damaged database is refused with a next step", () => {
    const file = InputFile.in(new DiskTree(folderWith({ a: `SQLite format 3\0${"x".repeat(600)}` })), "a");
    expect(() => new Database(file)).toThrow(/damaged.*Copy it again/);
  });
});

// Windows cannot delete an open file. Linux can, and lists it.
describe.runIf(process.platform === "linux")("the copy is closed before it is removed", () => {
  const TABLES = `CREATE TABLE t (owner TEXT, n); INSERT INTO t VALUES ('a', 1), ('a', 2), ('b', 1 << 62);
    CREATE VIRTUAL TABLE search USING fts5(body)`;
  const openAndDeleted = () =>
    readdirSync("/proc/self/fd")
      .filter((descriptor) => existsSync(`/proc/self/fd/${descriptor}`))
      .map((descriptor) => readlinkSync(`/proc/self/fd/${descriptor}`))
      .filter((path) => /trajkit-\w+\/\d.*\(deleted\)$/.test(path));

  describe.each(["DELETE", "WAL"])("in journal mode %s", (mode) => {
    test.each(
      Object.entries({
        "a whole read that needed an index": (file) => values(file, "t", { where: { owner: "a" } }),
        "a read that ends early": (file) => {
          const [first] = withDatabase(file, (database) => database.rows("t"));
          expect(first.value.n).toBe(1);
        },
        "a query that is left half read": (file) => {
          const [left] = withDatabase(file, (database) => {
            const rows = database.rows("t");
            rows.next();
            return [rows];
          });
          left.return();
        },
        "a row that cannot be read": (file) => expect(() => values(file, "t")).toThrow("the table t is damaged"),
        "a damaged header": (file) => {
          writeFileSync(file.path, readFileSync(file.path).fill(7, 16, 200));
          expect(() => new Database(file)).toThrow("the database is damaged");
        },
      }),
    )("after %s", (_, use) => {
      const before = openAndDeleted();
      use(fileWith(`PRAGMA journal_mode = ${mode}; ${TABLES}`));
      expect(openAndDeleted().filter((path) => !before.includes(path))).toEqual([]);
    });
  });
});
