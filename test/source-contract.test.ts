// What every source must keep. Each entry of samples/<source>/ is one PATH; one named `partial-…` has a real loss.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { toJson } from "../src/base/json.js";
import { inspect, match } from "../src/index.js";
import { THRESHOLD } from "../src/match/engine.js";
import { DOCUMENT } from "../src/model/document.js";
import { toJsonSchema } from "../src/model/json-schema.js";
import { hasReader, isReadable } from "../src/sources/contract.js";
import { SOURCES } from "../src/sources/table.js";
import { collect, filesUnder, folderWith, readPath, sample } from "./support.js";

const fitsSchema = new Ajv2020().compile(toJsonSchema(DOCUMENT));

/** Counted without the product's help: the lines of the JSON Lines files that a model says it was read from. */
function linesBehind({ provenance }, path) {
  const root = statSync(path).isFile() ? join(path, "..") : path;
  const files = [provenance.input, ...(provenance.sideFiles ?? []).map(({ file }) => join(root, file))];
  const texts = files.filter((file) => file.endsWith(".jsonl")).map((file) => readFileSync(file, "utf8"));
  return texts.flatMap((text) => text.split("\n").filter(Boolean)).length;
}

describe.each(SOURCES.map((source) => [source.id, source]))("%s", (id, source) => {
  test.each(source.faces.map((face) => [face.id, face]))(
    "the signals of %s have origins, and samples hit them",
    async (_, face) => {
      expect(face.signals.length).toBeGreaterThanOrEqual(2);
      expect(face.signals.length).toBeLessThanOrEqual(5);
      for (const mark of [...face.signals, ...(face.vetoes ?? [])]) expect(mark.origin).toMatch(/\S+ \S+/);
      const hit = new Set();
      const matches = [];
      for (const file of filesUnder(sample(isReadable(face) ? id : "refused")))
        matches.push(...(await collect(match(file))));
      for (const candidate of matches.flatMap(({ candidates }) => candidates)) {
        if (candidate.source === id && candidate.face === face.id)
          for (const signal of candidate.signals) hit.add(signal);
      }
      expect([...hit].sort()).toEqual(face.signals.map((signal) => signal.id).sort());
      const decided = ({ source: chosen, face: chosenFace, refusal }) =>
        isReadable(face) ? chosen === id && chosenFace === face.id : refusal?.nextStep === face.instead.en;
      expect(matches.some(decided)).toBe(true);
    },
  );

  describe.each(hasReader(source) ? readdirSync(sample(id)) : [])("%s", (name) => {
    const path = sample(`${id}/${name}`);

    test("is recognised as its own source alone", async () => {
      const matches = await collect(match(path));
      expect(matches.length).toBeGreaterThan(0);
      for (const { source: chosen, candidates } of matches) {
        const standing = candidates.filter(
          ({ score, vetoedBy, refinedBy }) => score >= THRESHOLD && !vetoedBy && !refinedBy,
        );
        expect([chosen, ...new Set(standing.map((candidate) => candidate.source))]).toEqual([id, id]);
      }
    });

    test("conforms, fits the published schema, and fills no class that is unavailable", async () => {
      for (const { inspection, model } of await readPath(path)) {
        expect(inspection.verdict, toJson(inspection.reasons)).toBe(name.startsWith("partial-") ? "partial" : "ok");
        expect(model.conformance.errors).toBe(0);
        expect(fitsSchema(JSON.parse(toJson(model))), toJson(fitsSchema.errors)).toBe(true);
        const { elements } = inspection.counts;
        expect(Object.keys(elements).filter((key) => model.grades[key] === "unavailable" && elements[key] > 0)).toEqual(
          [],
        );
      }
    });

    test("has every line in its ledger", async () => {
      const models = (await readPath(path)).map(({ model }) => model);
      for (const { ledger } of models) {
        expect(ledger.mapped + ledger.noise + ledger.repeated + ledger.unknown + ledger.damaged).toBe(ledger.total);
        expect(ledger.mapped).toBeGreaterThan(0);
      }
      // A stored model keeps the ledger of its first reading.
      for (const model of id === "trajkit" ? [] : models) {
        const ofSameFile = models.filter(({ provenance }) => provenance.input === model.provenance.input);
        expect(ofSameFile.reduce((total, { ledger }) => total + ledger.total, 0)).toBeGreaterThanOrEqual(
          linesBehind(model, path),
        );
      }
    });

    test("gets the same inspection when no model is wanted", async () => {
      expect(await collect(inspect(path))).toEqual((await readPath(path)).map(({ inspection }) => inspection));
    });

    test("gives the same bytes twice, and again after it was stored", async () => {
      const stored = async (input) => (await readPath(input)).map(({ model }) => `${toJson(model)}\n`).join("");
      const first = await stored(path);
      expect(await stored(path)).toBe(first);
      expect(await stored(folderWith({ "stored.jsonl": first }))).toBe(first);
    });
  });
});

test.each(readdirSync(sample("refused")))("refused/%s is rejected", async (name) => {
  const readings = await readPath(sample(`refused/${name}`));
  expect(readings.map(({ inspection }) => [inspection.verdict, inspection.source])).toEqual([["rejected", null]]);
});
