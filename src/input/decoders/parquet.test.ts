import { expect, test } from "vitest";
import { chat, parquetWith } from "../../../test/container-support.js";
import { folderWith, modelsOf, outline, readFiles } from "../../../test/support.js";
import { textOf } from "../bytes.js";
import { InputFile } from "../file.js";
import { DiskTree } from "../tree.js";

const linesIn = (bytes) => textOf(InputFile.in(new DiskTree(folderWith({ a: bytes })), "a"));
const optional = (name, more) => ({ name, repetition_type: "OPTIONAL", ...more });
const text = (name) => optional(name, { type: "BYTE_ARRAY", converted_type: "UTF8" });

test("nested columns give each row its own fields, and none of the others'", () => {
  const schema = [
    { name: "root", num_children: 1 },
    optional("calls", { converted_type: "LIST", num_children: 1 }),
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    optional("element", { num_children: 2 }),
    text("path"),
    text("command"),
  ];
  const rows = [{ calls: [{ path: "a" }, { command: "ls" }] }, { calls: [] }, {}, { calls: [null, { path: "潮\n" }] }];
  expect(linesIn(parquetWith(rows, { schema, rowGroupSize: 3 }))).toBe(
    rows.map((row) => `${JSON.stringify(row)}\n`).join(""),
  );
});

test("numbers keep their digits, times their zone or the lack of one, and JSON its nulls", () => {
  const time = (name, isAdjustedToUTC) =>
    optional(name, { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC, unit: "MICROS" } });
  const schema = [
    { name: "root", num_children: 6 },
    optional("id", { type: "INT64" }),
    time("utc", true),
    time("local", false),
    optional("day", { type: "INT32", converted_type: "DATE" }),
    optional("image", { type: "BYTE_ARRAY" }),
    optional("args", { type: "BYTE_ARRAY", converted_type: "JSON" }),
  ];
  const row = {
    id: 2n ** 60n + 1n,
    utc: 1_500_000n,
    local: 1_000_000n,
    day: 31,
    image: Uint8Array.of(255),
    args: { to: null },
  };
  expect(linesIn(parquetWith([row], { schema }))).toBe(
    '{"id":1152921504606846977,"utc":"1970-01-01T00:00:01.500Z","local":"1970-01-01T00:00:01","day":"1970-02-01","image":"/w==","args":{"to":null}}\n',
  );
});

test("a row's place is its number, across row groups", async () => {
  const rows = ["a", "b", "c"].map((prompt) => ({ messages: JSON.stringify(chat(prompt).messages) }));
  const models = modelsOf(
    await readFiles({ a: parquetWith(rows, { types: { messages: "STRING" }, rowGroupSize: 2 }) }),
  );
  expect(models.map((model) => [outline(model)[0], model.trajectories[0].loc.line])).toEqual([
    ["human: a", 1],
    ["human: b", 2],
    ["human: c", 3],
  ]);
});

test("a damaged row group ends the file, and is named", async () => {
  const file = parquetWith([chat("first"), chat("second"), chat("third"), chat("fourth")], {
    rowGroupSize: 3,
    codec: "UNCOMPRESSED",
  });
  const outcomes = async (a) => (await readFiles({ a })).map(({ inspection }) => inspection.reasons[0].message);
  expect(await outcomes(file.subarray(0, -5))).toEqual([expect.stringContaining("its Parquet footer is cut off")]);
  const at = file.indexOf('[{"role":"user","content":"fourth"');
  expect((await outcomes(file.fill(0xff, at - 30, at))).at(-1)).toContain("its Parquet row group 2 is cut off");
});
