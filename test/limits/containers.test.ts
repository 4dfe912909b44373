import { gzipSync } from "node:zlib";
import { parquetMetadata } from "hyparquet";
import { expect, test } from "vitest";
import { sum } from "../../src/base/collections.js";
import { LIMITS, MIB } from "../../src/base/limits.js";
import { chat, parquetWith, tarWith, withHeaderSum, zstdFrame } from "../container-support.js";
import { zipWith } from "../support.js";
import { declaring, gzipOfSize, withEntries } from "./support.js";
import { expectRefusal, inspect, LOG, run, trial } from "./trial.js";

const STREAMED = { mib: 300, seconds: 60 };
trial(
  "expandedBytes",
  "a gzip file",
  (size, caps) => inspect(gzipOfSize(size, LOG.repeat(3), `${" ".repeat(8191)}\n`, ""), caps),
  { at: STREAMED, past: STREAMED },
);

test("a zip that would expand past the limit is refused before it is unpacked", async () =>
  expectRefusal("expandedBytes", inspect(declaring(await zipWith({ a: LOG, b: LOG }), LIMITS.expandedBytes / 2 + 1))));

trial("archiveEntries", "a zip", async (count, caps) => inspect(withEntries(await zipWith({ a: LOG }), count), caps), {
  at: { mib: 400, seconds: 120 },
  past: { mib: 250 },
});

trial("archiveDepth", "zips", async (depth) => {
  let content: string | Buffer = LOG;
  for (let level = 0; level < depth; level++) content = await zipWith({ inner: content });
  return inspect(content);
});

test.each([
  [LIMITS.archivePathNames, "/d/a"],
  [LIMITS.archivePathNames + 1, "/d_a"],
  [30_000, "_d_a"],
])("an entry whose path has %d names is read as …%s", async (names, end) =>
  expect(inspect(await zipWith({ [`${"d/".repeat(names - 1)}a`]: LOG }))).toEqual({
    accepted: true,
    text: expect.stringContaining(`${end} `),
  }),
);

const END_OF_TAR = 1024;
const withoutEnd = (tar: Buffer) => tar.subarray(0, -END_OF_TAR);

test("a tar whose entry would pass the limit is refused at that entry's header", async () => {
  const tar = await tarWith({ a: LOG });
  tar.write((LIMITS.expandedBytes + 1).toString(8).padStart(11, "0"), 124);
  await expectRefusal("expandedBytes", inspect(withHeaderSum(tar)));
});

test.each([
  ["a tar in gzip", async () => gzipSync(await tarWith({ a: LOG + "\n".repeat(MIB) }))],
  ["a Parquet file", () => parquetWith(Array(40).fill(chat("x".repeat(MIB / 32))))],
])("%s is read within --max-expanded, and refused past it", async (_, make) => {
  const files = { input: await make() };
  expect(run(["inspect", "input", "--max-expanded", "2M"], files).accepted).toBe(true);
  expect(run(["inspect", "input", "--max-expanded", "1M"], files)).toEqual({
    accepted: false,
    text: expect.stringContaining("limit of 1 MiB"),
  });
});

const MANY_ENTRIES = { mib: 300, seconds: 90 };
trial(
  "archiveEntries",
  "a tar",
  async (count, caps) => {
    const folder = withoutEnd(await tarWith({ d: { type: "directory" } }));
    const folders = (many) => gzipSync(Buffer.alloc(folder.length * many, folder));
    const members = [...Array(Math.floor((count - 1) / 10_000)).fill(folders(10_000)), folders((count - 1) % 10_000)];
    return inspect(Buffer.concat([...members, gzipSync(await tarWith({ a: LOG }))]), caps);
  },
  { at: MANY_ENTRIES, past: MANY_ENTRIES },
);

trial("archiveDepth", "tars and zips", async (depth) => {
  let content: string | Buffer = LOG;
  for (let level = 0; level < depth; level++) content = await (level % 2 ? zipWith : tarWith)({ inner: content });
  return inspect(content);
});

trial("zstdWindowBytes", "a frame", (size) => {
  // A window is declared in eighths of a power of two.
  const power = Math.floor(Math.log2(size));
  const window = ((power - 10) << 3) | Math.ceil((size / 2 ** power - 1) * 8);
  return inspect(zstdFrame(Buffer.from(LOG), { window, blockSize: 1000 }));
});

const WHOLE_WINDOW = { mib: 500, seconds: 20 };
trial(
  "zstdReachBytes",
  "a frame",
  (size, caps) => {
    const content = Buffer.alloc(size, `${" ".repeat(8191)}\n`);
    content.write(LOG.repeat(3));
    return inspect(zstdFrame(content, { window: (27 - 10) << 3 }), caps);
  },
  {
    at: WHOLE_WINDOW,
    past: WHOLE_WINDOW,
  },
);

/** One row group of this uncompressed size. The writer's overhead is found by a first try. */
function parquetOfSize(size: number) {
  const write = (padding: number) => {
    const rows = Array.from({ length: size / MIB }, (_, row) => ({
      ...chat("Go."),
      pad: "x".repeat(row ? MIB - 1024 : padding),
    }));
    const file = parquetWith(rows, {
      types: { pad: "STRING" },
      encodings: { pad: "PLAIN" },
      rowGroupSize: rows.length,
    });
    const [{ columns }] = parquetMetadata(file).row_groups;
    return { file, size: sum(columns.map(({ meta_data }) => Number(meta_data.total_uncompressed_size))) };
  };
  return write(1.5 * MIB + size - write(1.5 * MIB).size).file;
}

trial("rowGroupBytes", "a Parquet file", (size, caps) => inspect(parquetOfSize(size), caps), {
  at: { mib: 2200, seconds: 60 },
});

trial(
  "rowGroupValues",
  "a Parquet file",
  (count, caps) => {
    const schema = [
      { name: "root", num_children: 2 },
      { name: "messages", type: "BYTE_ARRAY", converted_type: "JSON", repetition_type: "REQUIRED" },
      { name: "tokens", converted_type: "LIST", num_children: 1, repetition_type: "REQUIRED" },
      { name: "list", num_children: 1, repetition_type: "REPEATED" },
      { name: "element", type: "INT32", repetition_type: "REQUIRED" },
    ];
    const ROWS = 1000;
    const each = Math.floor(count / ROWS) - 1;
    const rows = Array.from({ length: ROWS }, (_, row) => ({
      ...chat("Go."),
      tokens: Array(each + (row ? 0 : count % ROWS)).fill(7),
    }));
    return inspect(parquetWith(rows, { schema, rowGroupSize: ROWS }), caps);
  },
  { at: { mib: 1500, seconds: 60 } },
);
