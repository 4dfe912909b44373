import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { chat, zstdFrame } from "../../../test/container-support.js";
import { jsonl, outline, readFiles, readOne, sample } from "../../../test/support.js";
import { Xxh64 } from "./xxh64.js";

const stream = readFileSync(sample("claude-code/stream.jsonl"));
/** One row, packed by `zstd -19`. */
const ZSTD_OF_PORTS =
  "KLUv/QRofQIA4gQQEpDPAQKtHTqW4Gb2Z7ONqe4clOCee9FvPjQlkxJxuOewJuvCIXaF5Dw+X88H0zk8tqTn8W4w3hoel62QlO1uAwMAJ5tHZGCSLdIJBdoap+g=";

describe.each([
  ["gzip", (bytes) => gzipSync(bytes, { level: 0 })],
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

  test("that fails its checksum gives no session, however early that lies", async () => {
    const rows = Buffer.from(jsonl(Array.from({ length: 4000 }, (_, index) => chat(`Pay ${index}.`))));
    const changed = compress(rows);
    const verdicts = async () => (await readFiles({ a: changed })).map(({ inspection }) => inspection.verdict);
    expect(await verdicts()).toEqual(Array(4000).fill("ok"));
    changed.write("7", changed.indexOf("Pay 5.") + 4);
    expect(await verdicts()).toEqual(["rejected"]);
  });

  test("may hold UTF-16", async () => {
    const { inspection } = await readOne({ a: compress(Buffer.from(`\ufeff${stream}`, "utf16le")) });
    expect(inspection.verdict).toBe("ok");
  });

  test("is refused past the limit", async () => {
    const [{ inspection }] = await readFiles({ a: packed }, { maxExpandedBytes: 500 });
    expect([inspection.verdict, inspection.reasons[0].message]).toEqual([
      "rejected",
      expect.stringContaining("limit of 500 bytes"),
    ]);
  });
});

test("a frame of the zstd command is read, and its checksum tested", async () => {
  const frame = Buffer.from(ZSTD_OF_PORTS, "base64");
  expect(outline((await readOne({ a: frame })).model)[0]).toBe(`human: ${"Dover, Leith, ".repeat(9)}`);
  frame[frame.length - 1] ^= 1;
  expect((await readFiles({ a: frame }))[0].inspection.reasons[0].message).toContain("fails its own check");
});

test.each([
  ["", "ef46db3751d8e999"],
  ["a", "d24ec4f1a98c6e5b"],
  ["abc", "44bc2cf5ad770999"],
])("XXH64 of %j is %s", (text, digest) => {
  const hash = new Xxh64();
  hash.update(Buffer.from(text));
  expect(hash.digest().toString(16)).toBe(digest);
});

test("zstd passes over skippable frames, and names a dictionary", async () => {
  const skippable = Buffer.from("5e2a4d1802000000ffff", "hex");
  expect((await readOne({ a: Buffer.concat([skippable, zstdFrame(stream), skippable]) })).inspection.verdict).toBe(
    "ok",
  );
  const [{ inspection }] = await readFiles({ a: Buffer.from("28b52ffd015807010000", "hex") });
  expect(inspection.reasons[0].message).toContain("zstd dictionary");
});

describe.each(["le", "be"])("UTF-16%s", (order) => {
  const encode = (text) => Buffer.from(`\ufeff${text}`, "utf16le")[order === "be" ? "swap16" : "subarray"]();

  test("keeps a character that lies across two reads", async () => {
    const text = "潮😀".repeat(60_000);
    expect(outline((await readOne({ a: encode(jsonl([chat(text)])) })).model)[0]).toBe(`human: ${text}`);
  });

  test("that ends inside a character is partial", async () => {
    const { inspection } = await readOne({ a: encode(String(stream)).subarray(0, -21) });
    expect(inspection.verdict).toBe("partial");
  });
});
