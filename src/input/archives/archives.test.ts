import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { tarWith, withHeaderSum, zipOfZstd, zipWithRawNames } from "../../../test/container-support.js";
import {
  filesUnder,
  folderWith,
  newStream,
  readFiles,
  readOne,
  readPath,
  sample,
  zipWith,
} from "../../../test/support.js";
import { LIMITS } from "../../base/limits.js";

const stream = readFileSync(sample("claude-code/stream.jsonl"));
const inFolder = (input) => input.replace(/^.*?trajkit-test-\w+\//, "");
const results = (readings) => readings.map(({ inspection: { input, verdict } }) => `${inFolder(input)} ${verdict}`);
const reasons = (readings) => readings.map(({ inspection }) => inspection.reasons[0].message);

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
      "a.zip": await zipWith(Object.fromEntries(names.map((name) => [name, newStream()]))),
    });
    expect(results(readings)).toEqual(
      ["con:?.jsonl", "up.jsonl", "up.jsonl (2)", names[2]].map((name) => `a.zip!/${name} ok`),
    );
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

  test("an entry in zstd is held to the zip's checksum", async () => {
    const zip = await zipOfZstd({ a: stream, b: newStream() });
    expect(results(await readFiles({ "a.zip": zip }))).toEqual(["a.zip!/a ok", "a.zip!/b ok"]);
    zip.write("X", zip.indexOf("Dover"));
    expect(results(await readFiles({ "a.zip": zip }))).toEqual(["a.zip!/a rejected", "a.zip!/b ok"]);
  });

  test("a file and a folder may have one name", async () =>
    expect(results(await readFiles({ z: await zipWith({ a: stream, "a/b": newStream() }) }))).toEqual([
      "z!/a ok",
      "z!/a/b ok",
    ]));

  test("a link is another name, and no file that holds a path", async () => {
    const zip = await zipWith({ latest: "gone.jsonl" }, { unixMode: 0o120777 });
    expect(reasons(await readFiles({ zip }))).toEqual([
      expect.stringContaining("a link to something that the archive lacks"),
    ]);
  });
});

describe("names that state no encoding", () => {
  const [GBK, BIG5, UTF8] = ["b3b1cfab", "bce9a6c1", "e6bdaee6b190"];
  /** 目录 in GBK, and two Latin letters in UTF-8. */
  const BOTH = "c4bfc2bc";
  afterEach(() => vi.unstubAllEnvs());

  async function named(archive, locale, options = {}) {
    vi.stubEnv("LC_ALL", locale);
    const warnings = [];
    const readings = await readFiles({ z: archive }, { ...options, onWarning: (text) => warnings.push(text) });
    return [...readings.map(({ inspection }) => inspection.input.split("!/")[1]), ...warnings.map(inFolder)];
  }

  test.each([
    ["zh_CN.UTF-8", {}, [GBK], ["潮汐"]],
    ["zh_TW.UTF-8", { language: "zh" }, [BIG5], ["潮汐"]],
    ["ja_JP.UTF-8", {}, ["92aa8eac"], ["潮汐"]],
    ["en_GB.UTF-8", { language: "zh" }, [GBK], ["潮汐"]],
    ["zh_CN.UTF-8", { language: "en" }, [GBK], ["潮汐"]],
    ["zh_CN.UTF-8", { zipEncoding: "big5" }, [BIG5], ["潮汐"]],
    ["C", { zipEncoding: "gbk" }, [UTF8], ["潮汐"]],
    ["zh_CN.UTF-8", {}, [UTF8], ["潮汐"]],
    ["zh_CN.UTF-8", {}, ["636166c3a9"], ["café"]],
    ["zh_CN.UTF-8", {}, [BOTH, `${BOTH}${GBK}`, UTF8], ["潮汐", "目录", "目录潮汐"]],
    ["C", {}, [GBK], ["│▒╧½", expect.stringMatching(/^z: .* are not UTF-8, .* --zip-encoding/)]],
    ["zh_CN.UTF-8", {}, ["8220"], ["é ", expect.stringMatching(/are not GBK, .* --zip-encoding/)]],
  ])("under %s with %j, %j", async (locale, options, names, expected) =>
    expect(await named(await zipWithRawNames(names), locale, options)).toEqual(expected),
  );

  test("one that fits both is in the code page if Windows wrote it", async () =>
    expect(await named(await zipWithRawNames([BOTH], { versionMadeBy: 20, msDosCompatible: true }), "zh_CN")).toEqual([
      "目录",
    ]));

  test("a tar's are read alike", async () => {
    const tar = await tarWith({ "....": stream });
    tar.write(GBK, "hex");
    expect(await named(withHeaderSum(tar), "zh_CN")).toEqual(["潮汐"]);
  });
});

describe("tar", () => {
  /** The same two copies of a row, packed by Python's `lzma` and `bz2`. The bzip2 is two streams, as parallel packers write it. */
  const PACKED = {
    xz: "/Td6WFoAAATm1rRGAgAhAQwAAACPmEGc4Cf/AK9dADCLiUdz+CusvdiXcSDV075V6A1lj/Md9MpKO/BcKIZXoe172QwJCkCvxe3VcQ5DvrJkniE0c7uSxJ2N5bj5jXGklGqAHcozGWgNsyxr+jO2sqOEdQEDp46Pp2auRkzkDJoPlXV14xsXBhMh64DNdZbJKX+SjMW92MItWNYSgLbZ3lxeYCwHoD87vaTvASZ4JUIUI0pnRPN85uNkhCEAHzPrghdPmemEVaaYVV4DQAAAAH+PtAABHMxIAAHLAYBQAACRi/8EscRn+wIAAAAABFla",
    bzip2:
      "QlpoOTFBWSZTWR95VXcAAFLfgMyQVAV9kAQEACpq958KCAgwALgMaNGgGTIaMRpoGmBjRo0AyZDRiNNA0wEkkYhNBoyGTQAaPSZ9qyM4jS3qygnqjAGCVy2DNOyAc2VTHUysRJMXU2nlBSgrp70ahUMI6OQ7Ax5Ow4YxjrFUAzIJm0ux3WkFyMuqCcfJB7+3PQP3oL6fxWxF44vPNGQ5BCAiIz5NKZ8n6FAYmQRlWgz4yzgXn8XckU4UJAfeVV3AQlpoOTFBWSZTWU9iZ7AAAJTfgMyQUAV9kAQEACp6958KCAgwALUhJSQYTBMCMjABPSCSSPU0TTTIAaaANNHqDGjRoBkyGjEaaBph+7VkAAjOIQWerqS2uqKEDBLYrhmnZAQbeBhebzIamFNJmgeQQvYuxijYI+uIc9lrKrK7YxtRBswDMgg1kNWsfBjAy6IHKJIMfmLoH3oL6vpnYi5AvNFORBBRQIiM8mlM8nrVAxMgdbCg5rbz3PQgP4u5IpwoSCexM9gA",
  };

  test.each(Object.entries(PACKED))("in %s is read, and refused if it is cut or too large", async (_, base64) => {
    const t = Buffer.from(base64, "base64");
    const [{ inspection }] = await readFiles({ t });
    expect([inspection.input, ...inspection.copies].map(inFolder)).toEqual(["t!/a.jsonl", "t!/b.jsonl"]);
    expect(reasons(await readFiles({ t: t.subarray(0, -30) }))).toEqual([expect.stringContaining("cut off")]);
    expect(reasons(await readFiles({ t }, { maxExpandedBytes: 5000 }))).toEqual([
      expect.stringContaining("limit of 5000"),
    ]);
  });

  test.each([
    ["inside an entry", 3500],
    ["between two entries", 512 + 512 * Math.ceil(stream.length / 512)],
    ["inside a header", 612 + 512 * Math.ceil(stream.length / 512)],
  ])("that is cut %s keeps its whole entries, and fails", async (_, size) => {
    const tar = await tarWith({ a: stream, b: stream });
    expect(results(await readFiles({ t: tar.subarray(0, size) }))).toEqual(["t!/a ok", "t rejected"]);
  });

  test.each([[["Dover"]], [["Dover", "second"]]])(
    "that fails the checksum of its gzip gives no entry, with a fault at %j",
    async (places) => {
      const t = gzipSync(await tarWith({ a: stream, second: "\n".repeat(1_000_000) }), { level: 0 });
      for (const place of places) t.write("X", t.indexOf(place));
      expect(results(await readFiles({ t }))).toEqual(["t rejected"]);
    },
  );

  test("links are as on disk, and none leads outside", async () => {
    const outside = join(folderWith({ log: stream }), "log");
    const link = (type, linkname) => ({ type, linkname });
    const t = await tarWith({
      "d/a": stream,
      copy: link("link", "./d/a"),
      chain: link("symlink", "d/near"),
      "d/near": link("symlink", "../d/a"),
      folder: link("symlink", "d/"),
      loop: link("symlink", "loop"),
      out: link("symlink", outside),
      pipe: { type: "fifo" },
    });
    const skips = [];
    const readings = await readFiles({ t }, { onSkip: ({ input }) => skips.push(inFolder(input)) });
    expect(results(readings)).toEqual(["t!/d/a ok", "t!/loop rejected", "t!/out rejected"]);
    expect(skips).toEqual(["t!/chain", "t!/d/near", "t!/folder", "t!/pipe", "t!/copy"]);
  });

  test("a log is no tar for the letters at the place of its magic", async () => {
    const log = `${" ".repeat(256)}mustard\n${stream}`;
    expect(results(await readFiles({ log }))).toEqual(["log ok"]);
  });
});

test.each([
  ["377abcaf271c0004", "a 7z archive"],
  ["526172211a070100", "a RAR archive"],
  [
    "fd377a585a000004e6d6b446020021010c0000008f98419c0100017b7d0000005dd5de756a59919300011a02dc2ea57e1fb6f37d010000000004595a",
    "compressed with xz",
  ],
])("%s is refused as %s", async (hex, words) =>
  expect(reasons(await readFiles({ a: Buffer.from(hex, "hex") }))).toEqual([expect.stringContaining(words)]),
);

describe("a PATH into an archive", () => {
  const batch = async () => {
    const inner = gzipSync(await tarWith({ "x.jsonl": newStream(), "y.jsonl": newStream() }));
    const zip = await zipWith({
      "d/a*.jsonl": stream,
      "d/ab.jsonl": newStream(),
      "d/notes.md": "Hello",
      "in.tgz": inner,
    });
    return join(folderWith({ "wow!/a.zip": zip }), "wow!/a.zip");
  };

  test("is each input as it was printed", async () => {
    const all = await readPath(await batch());
    expect(all).toHaveLength(4);
    for (const reading of all) expect(await readPath(reading.inspection.input)).toEqual([reading]);
  });

  test.each([
    [["d"], ["d/a*.jsonl ok", "d/ab.jsonl ok"]],
    [["d/*"], ["d/a*.jsonl ok", "d/ab.jsonl ok"]],
    [["d/notes.md"], ["d/notes.md rejected"]],
    [["*.tgz!/y*"], ["in.tgz!/y.jsonl ok"]],
    [
      ["in.tgz!/y.jsonl", "in.tgz"],
      ["in.tgz!/y.jsonl ok", "in.tgz!/x.jsonl ok"],
    ],
  ])("%j gives %j", async (inside, expected) => {
    const zip = await batch();
    expect(results(await readPath(inside.map((path) => `${zip}!/${path}`)))).toEqual(
      expected.map((line) => `wow!/a.zip!/${line}`),
    );
  });

  test.each(["gone", "../a.zip", "d/ab.jsonl!/x"])("%s matches nothing", async (inside) =>
    expect(readPath(`${await batch()}!/${inside}`)).rejects.toThrow("nothing matches it"),
  );
});
