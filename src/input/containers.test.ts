import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { filesUnder, outline, readFiles, readOne, sample, zipWith } from "../../test/support.js";
import { LIMITS } from "../base/limits.js";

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
