// Whatever the samples are packed in, they give the results of the plain folder.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mapValues } from "../src/base/collections.js";
import { parquetWith, tarWith, zipOfZstd, zstdFrame } from "./container-support.js";
import { holds } from "./fuzz.js";
import { filesUnder, folderWith, parseLines, readPath, sample, zipWith } from "./support.js";

const FOLDERS = readdirSync(sample("")).filter((name) => statSync(sample(name)).isDirectory());
const filesOf = (folders) =>
  Object.fromEntries(
    folders.flatMap((name) => filesUnder(sample(name))).map((path) => [relative(sample(""), path), readFileSync(path)]),
  );

const ARCHIVES = {
  zip: zipWith,
  "zip of zstd": zipOfZstd,
  tar: tarWith,
  "tar in gzip": async (files) => gzipSync(await tarWith(files)),
  "tar in zstd": async (files) => zstdFrame(await tarWith(files)),
};

const asText = (bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes);
const isText = (name) => /\.(jsonl?|md|yaml|traj)$/.test(name);
const inUtf16 = (bytes) => Buffer.from(`\ufeff${asText(bytes)}`, "utf16le");

/** Each takes one file. */
const ENCODINGS = {
  plain: (bytes) => bytes,
  gzip: (bytes) => gzipSync(bytes),
  zstd: (bytes) => zstdFrame(bytes, { blockSize: 1000 }),
  "UTF-16LE": inUtf16,
  "UTF-16BE": (bytes) => inUtf16(bytes).swap16(),
};

/** All that is read and skipped, without the names of the containers and the hashes of stored bytes. */
async function resultsAt(path) {
  const skips = [];
  const readings = await readPath(path, { onSkip: (skip) => skips.push(skip) });
  const text = JSON.stringify({ readings, skips }, (key, value) => (key === "fingerprint" ? undefined : value));
  return JSON.parse(text.replaceAll(`${path}/`, "").replace(/packed!\//g, ""));
}

async function expectSameResults(folders, encoding, archives) {
  const files = filesOf(folders);
  let packed = Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [name, isText(name) ? ENCODINGS[encoding](bytes) : bytes]),
  );
  for (const archive of archives) packed = { packed: await ARCHIVES[archive](packed) };
  const plain = await resultsAt(folderWith(files));
  expect(plain.readings.length + plain.skips.length).toBeGreaterThan(0);
  expect(await resultsAt(folderWith(packed))).toEqual(plain);
}

test.each(Object.keys(ARCHIVES))("every sample in a %s", (archive) => expectSameResults(FOLDERS, "plain", [archive]));
test.each(Object.keys(ENCODINGS).slice(1))("every sample in %s", (encoding) =>
  expectSameResults(FOLDERS, encoding, []),
);

test("any samples, in any containers inside one another", () => {
  const oneOf = (table) => fc.constantFrom(...Object.keys(table));
  const cases = [
    fc.subarray(FOLDERS, { minLength: 1, maxLength: 3 }),
    oneOf(ENCODINGS),
    fc.array(oneOf(ARCHIVES), { maxLength: 3 }),
  ];
  return holds(fc.asyncProperty(...cases, expectSameResults), 40);
});

test("any rows of conversations in Parquet, as values or as JSON text", () => {
  const files = ["openai", "anthropic", "sharegpt", "hermes"].flatMap((name) => filesUnder(sample(name)));
  const datasets = files
    .filter((path) => path.endsWith(".jsonl"))
    .map((path) => parseLines(readFileSync(path, "utf8")))
    .filter((rows) => rows.every((row) => row.messages ?? row.conversations) && !rows[0].source);
  expect(datasets.length).toBeGreaterThan(3);
  const cases = [
    fc.constantFrom(...datasets),
    fc.integer({ min: 1, max: 3 }),
    fc.constantFrom("values", "text", "texts"),
  ];
  const property = fc.asyncProperty(...cases, async (some, rowGroupSize, form) => {
    // Parquet cannot tell a null from a column that the row lacks.
    const rows = [...some, ...some].map((row) =>
      Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)),
    );
    const store = {
      values: (list) => list,
      text: JSON.stringify,
      texts: (list) => list.map((item) => JSON.stringify(item)),
    }[form];
    const stored = rows.map((row) =>
      mapValues(row, (value, key) => (/^(messages|conversations)$/.test(key) ? store(value) : value)),
    );
    const types = form === "text" ? { messages: "STRING", conversations: "STRING" } : {};
    const read = (content) => resultsAt(folderWith({ "rows.jsonl": content }));
    expect(await read(parquetWith(stored, { types, rowGroupSize }))).toEqual(await read(rows));
  });
  return holds(property, 40);
});
