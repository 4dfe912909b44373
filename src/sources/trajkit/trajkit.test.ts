import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { jsonl, readFiles, readOne, sample } from "../../../test/support.js";

const stored = JSON.parse(readFileSync(sample("trajkit/model-v1.json"), "utf8"));

test("a stored model of a later version, or with a wrong field, is rejected by name", async () => {
  const readings = await readFiles({
    "a.json": { ...stored, schemaVersion: 2 },
    "b.json": { ...stored, tools: [{ name: 7 }] },
  });
  const messages = readings.map(({ inspection }) => inspection.reasons.at(-1).message);
  expect(messages).toEqual([
    expect.stringContaining("Upgrade trajkit"),
    expect.stringContaining("/tools/0/name must be a string"),
  ]);
});

test("a cut line among stored models is rejected alone", async () => {
  const line = jsonl([stored]);
  const readings = await readFiles({
    "a.jsonl": `${line}${line.slice(0, 200)}\n${line.replaceAll("c28e6b10", "00000001")}`,
  });
  expect(readings.map(({ model }) => model !== undefined)).toEqual([true, false, true]);
});

test("text in a field that this release lacks is drift, entered once, and any other new field is harmless", async () => {
  const withField = (field) => {
    const model = structuredClone(stored);
    Object.assign(model.trajectories[0].messages[0], field);
    return model;
  };
  expect((await readOne({ "a.json": withField({ rank: 2 }) })).inspection.verdict).toBe("ok");
  const { model } = await readOne({ "a.json": withField({ aside: "Said in passing." }) });
  const { inspection } = await readOne({ "again.json": model });
  expect(inspection).toMatchObject({
    verdict: "partial",
    conformance: { errors: 0 },
    ledger: { unknown: 1, unknownTypes: [{ level: "field", type: "aside" }] },
  });
});
