import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  databaseWith,
  filesUnder,
  folderWith,
  outline,
  readFiles,
  readOne,
  sample,
  zipWith,
} from "../../test/support.js";
import { LIMITS } from "../base/limits.js";
import { Database, withDatabase } from "./database.js";
import { InputFile } from "./file.js";
import { findInputs } from "./paths.js";
import { Scratch } from "./scratch.js";
import { snapshot } from "./snapshot.js";
import { DiskTree } from "./tree.js";

const stream = readFileSync(sample("claude-code/stream.jsonl"));
const results = (readings) =>
  readings.map(({ inspection: { input, verdict } }) => `${input.replace(/^.*?(?=\w+\.zip)/, "")} ${verdict}`);

/** A zstd frame of one stored block. */
function zstdFrame(bytes) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

describe.each([
  ["gzip", gzipSync],
  ["zstd", zstdFrame],
])("%s", (_, compress) => {
  const cut = stream.lastIndexOf("\n", -2) + 1;
  const packed = Buffer.concat(
    [stream.subarray(0, 100), stream.subarray(100, cut), stream.subarray(cut)].map((piece) => compress(piece)),
  );

  test("is known by its bytes, and every frame is read", async () => {
    const [plain, read] = [await readOne({ a: stream }), await readOne({ a: packed })];
    expect(read.model.trajectories).toEqual(plain.model.trajectories);
  });

  test("keeps what came before a torn frame", async () => {
    const { inspection, model } = await readOne({ a: packed.subarray(0, -40) });
    expect([inspection.verdict, inspection.ledger.damagedTypes[0].type, outline(model).length]).toEqual([
      "partial",
      "cut-off",
      3,
    ]);
  });

  test("is refused past the limit", async () => {
    const [{ inspection }] = await readFiles({ a: packed }, { maxExpandedBytes: 500 });
    expect([inspection.verdict, inspection.reasons[0].message]).toEqual([
      "rejected",
      expect.stringContaining("limit of 500 bytes"),
    ]);
  });
});

describe("zip", () => {
  test("side files work as on disk, and locations name the archive", async () => {
    const root = sample("claude-code/session");
    const entries = Object.fromEntries(
      filesUnder(root).map((path) => [`batch\\${relative(root, path).replaceAll("/", "\\")}`, readFileSync(path)]),
    );
    const { model } = await readOne({ "upload.bin": await zipWith(entries) });
    expect(model.trajectories[1].loc.file).toMatch(/^upload\.bin!\/batch\/[\w-]+\/subagents\/agent-b7e21f4\.jsonl$/);
  });

  test("no name stops an entry, or leads outside", async () => {
    const names = ["../up.jsonl", "/up.jsonl", `${"长".repeat(200)}.jsonl`, "con:?.jsonl"];
    const readings = await readFiles({
      "a.zip": await zipWith(Object.fromEntries(names.map((name) => [name, stream]))),
    });
    expect(results(readings)).toEqual(
      ["con:?.jsonl", "up.jsonl", "up.jsonl (2)", names[2]].map((name) => `a.zip!/${name} ok`),
    );
  });

  test("GBK names are read, and shown rightly on request", async () => {
    const zip = await zipWith(
      { x: stream },
      { useUnicodeFileNames: false, encodeText: () => new Uint8Array([0xb3, 0xb1, 0xcf, 0xab]) },
    );
    expect((await readOne({ "a.zip": zip })).inspection.verdict).toBe("ok");
    expect(results(await readFiles({ "a.zip": zip }, { zipEncoding: "gbk" }))).toEqual(["a.zip!/潮汐 ok"]);
  });

  test("a damaged entry costs that entry, and a damaged zip that zip", async () => {
    const zip = await zipWith({ bad: "a checked text", good: stream }, { level: 0 });
    zip.write("X", zip.indexOf("checked"));
    expect(results(await readFiles({ "a.zip": zip, "b.zip": zip.subarray(0, 300) }))).toEqual([
      "a.zip!/bad rejected",
      "a.zip!/good ok",
      "b.zip rejected",
    ]);
  });

  test("zips inside share the limit, and may nest only so deep", async () => {
    let zip = await zipWith({ run: stream });
    const twice = await zipWith({ "x.zip": zip, "y.zip": zip });
    const room = 2 * zip.length + 1.5 * stream.length;
    expect(results(await readFiles({ "a.zip": twice }, { maxExpandedBytes: room }))).toEqual([
      "a.zip!/x.zip!/run ok",
      "a.zip!/y.zip rejected",
    ]);
    for (let depth = 0; depth < LIMITS.archiveDepth; depth++) zip = await zipWith({ in: zip });
    expect((await readFiles({ "a.zip": zip }))[0].inspection.reasons[0].message).toContain("nested more than 3 deep");
  });
});

describe("SQLite", () => {
  const values = (file, table, query) =>
    [...withDatabase(file, (database) => database.rows(table, query))].map(({ value }) => value);
  const fileWith = (sql) => InputFile.in(new DiskTree(folderWith({ "a.db": databaseWith(sql) })), "a.db");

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

  test("a damaged database is refused with a next step", () => {
    const file = InputFile.in(new DiskTree(folderWith({ a: `SQLite format 3\0${"x".repeat(600)}` })), "a");
    expect(() => new Database(file)).toThrow(/damaged.*Copy it again/);
  });
});
