import { expect, test } from "vitest";
import { LIMITS } from "../../src/base/limits.js";
import { zipWith } from "../support.js";
import { declaring, gzipOfSize, withEntries } from "./support.js";
import { expectRefusal, inspect, LOG, trial } from "./trial.js";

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
