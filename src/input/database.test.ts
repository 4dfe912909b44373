import { existsSync, readdirSync, readFileSync, readlinkSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { databaseWith, folderWith, zipWith } from "../../test/support.js";
import { MIB } from "../base/limits.js";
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
    return { folder };
  }

  test("an integer past 2^53 is read as its digits, as a row's id too", () => {
    const file = fileWith(
      "CREATE TABLE t (id INTEGER PRIMARY KEY, n); INSERT INTO t VALUES ((1 << 62) + 1, -(1 << 53)), (2, 3)",
    );
    const long = { id: "4611686018427387905", n: "-9007199254740992" };
    expect(values(file, "t")).toEqual([{ id: 2, n: 3 }, long]);
    expect(values(file, "t", { where: { id: long.id } })).toEqual([long]);
  });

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

  test("a store and its -wal file may both be compressed", () => {
    const { folder } = liveStore();
    const packed = ["a.db", "a.db-wal"].map((name) => [`${name}.gz`, gzipSync(readFileSync(join(folder, name)))]);
    const file = InputFile.in(new DiskTree(folderWith(Object.fromEntries(packed))), "a.db.gz");
    expect(values(file, "notes")).toEqual([{ body: "recent" }]);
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

// Where a file's time does not move, writes fall within one tick of the file system's clock.
describe.each([
  ["moves", undefined],
  ["stays at a whole second", 1],
  ["is ahead of the clock", Math.floor(Date.now() / 1000) + 3600.000123],
])("a store that is written while it is copied, and whose time %s", (_, time) => {
  // The two counts lie megabytes apart, and are equal in every state that the store really has.
  const TABLES = `CREATE TABLE head (n); INSERT INTO head VALUES (0);
    CREATE TABLE filling (body); INSERT INTO filling VALUES (zeroblob(${2.5 * MIB}));
    CREATE TABLE tail (n); INSERT INTO tail VALUES (0)`;
  const WRITE = "BEGIN; UPDATE head SET n = n + 1; UPDATE tail SET n = n + 1; COMMIT";
  const SPILL = `PRAGMA cache_size = 5; BEGIN; UPDATE head SET n = n + 1; UPDATE filling SET body = randomblob(${MIB})`;

  function store(mode) {
    const file = fileWith(TABLES);
    const setTime = () => time && utimesSync(file.path, time, time);
    const open = () => new DatabaseSync(file.path);
    let agent = open();
    onTestFinished(() => agent.close());
    const exec = (sql) => {
      agent.exec(sql);
      setTime();
    };
    const reopen = () => {
      agent.close();
      agent = open();
      setTime();
    };
    exec(`PRAGMA synchronous = OFF; PRAGMA journal_mode = ${mode}`);
    return { file, exec, reopen };
  }

  function copyOf(file, onStep?) {
    const scratch = new Scratch();
    onTestFinished(() => scratch.remove());
    return snapshot(file, scratch, onStep);
  }

  function countsIn(path) {
    const copy = new DatabaseSync(path);
    expect(copy.prepare("PRAGMA integrity_check").get().integrity_check).toBe("ok");
    const { head, tail } = copy.prepare("SELECT head.n AS head, tail.n AS tail FROM head, tail").get();
    copy.close();
    return [head, tail];
  }

  const writeThen =
    (sql) =>
    ({ exec }) =>
      exec(`${WRITE}; ${sql}`);
  const writeThenClose = ({ exec, reopen }) => {
    exec(WRITE);
    reopen();
  };

  // biome-ignore format: one habit a line
  test.each([
    ["checkpoints", "WAL", writeThen(""), writeThen("PRAGMA wal_checkpoint")],
    ["restarts its -wal", "WAL", writeThen(""), writeThen(`PRAGMA wal_checkpoint; ${WRITE}; PRAGMA wal_checkpoint; CREATE TABLE other (n)`)],
    ["truncates its -wal", "WAL", writeThen(""), writeThen("PRAGMA wal_checkpoint(TRUNCATE)")],
    ["truncates its -wal each time", "WAL", writeThen("PRAGMA wal_checkpoint(TRUNCATE)"), writeThen("PRAGMA wal_checkpoint(TRUNCATE)")],
    ["closes the store", "WAL", writeThen(""), writeThenClose],
    ["closes the store each time", "WAL", writeThenClose, writeThenClose],
    ["shrinks the store", "WAL", writeThen(""), writeThen("DELETE FROM filling; VACUUM; PRAGMA wal_checkpoint")],
    ["commits", "DELETE", writeThen(""), writeThen("")],
    ["commits and keeps its journal", "PERSIST", writeThen(""), writeThen("")],
    ["commits and keeps its lock", "DELETE; PRAGMA locking_mode = EXCLUSIVE", writeThen(""), writeThen("")],
    ["begins a large transaction", "DELETE", writeThen(""), ({ exec }) => exec(SPILL)],
    ["ends a large transaction", "DELETE", writeThen(SPILL), ({ exec }) => exec("UPDATE tail SET n = n + 1; COMMIT")],
    ["undoes a large transaction", "DELETE", writeThen(SPILL), ({ exec }) => exec("ROLLBACK")],
  ])("the copy is whole, at whichever step the agent %s (%s)", (_, mode, before, during) => {
    let [moment, steps] = [0, 0];
    do {
      const agent = store(mode);
      before(agent);
      steps = 0;
      const [head, tail] = countsIn(copyOf(agent.file, () => steps++ === moment && during(agent)));
      expect(tail, `step ${moment}`).toBe(head);
      expect(head).toBeGreaterThan(0);
    } while (++moment < steps);
    expect(moment).toBeGreaterThan(3);
  });

  test("writes and checkpoints cost no second attempt until the -wal restarts, and no file appears beside it", () => {
    const { file, exec } = store("WAL");
    exec(`${WRITE}; CREATE TABLE other (n)`);
    // A reader of the agent's own keeps the -wal from restarting.
    const reader = new DatabaseSync(file.path);
    onTestFinished(() => reader.close());
    reader.exec("BEGIN; SELECT * FROM head");
    let [idleSteps, steps] = [0, 0];
    copyOf(file, () => idleSteps++);
    const path = copyOf(file, () => ++steps && exec(`${WRITE}; PRAGMA wal_checkpoint`));
    expect([steps, ...countsIn(path)]).toEqual([idleSteps, idleSteps, idleSteps]);
    expect(readdirSync(dirname(file.path))).toEqual(["a.db", "a.db-shm", "a.db-wal"]);
  });

  test("a journal from an attempt that failed is not applied to a later copy", () => {
    const { file, exec } = store("DELETE");
    exec(SPILL);
    let ends = 0;
    const end = (step) => step === "the journals" && ends++ === 0 && exec("UPDATE tail SET n = n + 1; COMMIT");
    expect(countsIn(copyOf(file, end))).toEqual([1, 1]);
  });

  test("the frames from before a restart are not copied, and all those after it are", () => {
    const { file, exec } = store("WAL");
    exec(`UPDATE filling SET body = randomblob(${3 * MIB}); PRAGMA wal_checkpoint; ${`${WRITE};`.repeat(100)}`);
    const path = copyOf(file);
    expect(statSync(`${path}-wal`).size).toBeLessThan(statSync(`${file.path}-wal`).size / 2);
    expect(countsIn(path)).toEqual([100, 100]);
  });
});

// Windows cannot delete an open file. Linux can, and lists it.
describe.runIf(process.platform === "linux")("the copy is closed before it is removed", () => {
  const TABLES = `CREATE TABLE t (owner TEXT, n); INSERT INTO t VALUES ('a', 1), ('a', 2), ('b', 3);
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
        "a row that cannot be read": (file) => {
          writeFileSync(file.path, readFileSync(file.path).fill(7, 4096, 4104));
          expect(() => values(file, "t")).toThrow("the table t is damaged");
        },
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
