import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LANGUAGES } from "../src/base/languages.js";
import { paint } from "../src/commands/shared/console.js";
import { checkConformance } from "../src/inspect/conformance.js";
import { redact } from "../src/privacy/redact.js";
import { inspectionInFull } from "../src/reports/inspection.js";
import { WRITERS } from "../src/writers/table.js";
import { MARKER, PROSE_MARKER, plant } from "./planting.js";
import { READABLE_SOURCES } from "./source-support.js";
import { folderWith, modelsOf, readFiles, readPath, sample } from "./support.js";
import { written } from "./writer-support.js";

const SAMPLES = READABLE_SOURCES.flatMap(({ id }) => readdirSync(sample(id)).map((name) => `${id}/${name}`));
const partsIn = (models) => models.flatMap((m) => m.trajectories.flatMap((t) => t.messages.flatMap((x) => x.parts)));
const asText = (value) => JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item));
const output = (models) => asText(models.flatMap((model) => WRITERS.map((writer) => written(writer, model))));
const around = (text: string, marker: string) => {
  const at = text.indexOf(marker);
  return at < 0 ? undefined : text.slice(Math.max(0, at - 120), at + 20);
};

test.each(SAMPLES)("no marker planted in %s gets out", { timeout: 120_000 }, async (name) => {
  const places = new Set<string>();
  plant(sample(name), folderWith(), (place) => !places.add(place));
  const whole = partsIn(modelsOf(await readPath(sample(name)))).length;
  let arrived = false;

  // Where the markers spoil the reading, each half of the places is tried alone, down to a single one.
  async function tryPlaces(chosen: string[]) {
    const folder = join(folderWith(), "planted");
    plant(sample(name), folder, (place) => chosen.includes(place));
    const readings = await readPath(folder);
    for (const { inspection } of readings) {
      const ids = { session: null, producerVersion: undefined, benchmark: undefined, task: undefined };
      const shown = { ...inspection, ...ids };
      const lines = LANGUAGES.map((language) => inspectionInFull({ paint, language }, shown));
      expect(around(asText([shown, lines]), PROSE_MARKER)).toBeUndefined();
    }
    const models = modelsOf(readings);
    const hidden = models.map((model) => redact(model, { mode: "anchor", key: "k" }).model);
    expect(around(output(hidden), MARKER)).toBeUndefined();
    arrived ||= output(models).includes(MARKER);
    if (chosen.length === 1 || partsIn(models).length >= whole) return;
    await tryPlaces(chosen.slice(0, chosen.length >> 1));
    await tryPlaces(chosen.slice(chosen.length >> 1));
  }
  await tryPlaces([...places]);
  expect(arrived).toBe(true);
});

test.each(["anchor", "secrets"] as const)(
  "every sample conforms and reads back after %s",
  async (mode) => {
    const models = modelsOf(await readPath(SAMPLES.map(sample)));
    const before = asText(models);
    const hidden = models.map((model) => redact(model, { mode, key: "k" }).model);
    expect(asText(models)).toBe(before);
    const faults = (model) => checkConformance(model).violations.map(({ invariant }) => invariant);
    expect(hidden.map(faults)).toEqual(models.map(faults));
    const again = modelsOf(await readFiles({ "models.jsonl": hidden }));
    expect(again.map(({ provenance }) => [provenance.verdict, provenance.redacted])).toEqual(
      models.map(({ provenance }) => [provenance.verdict, mode]),
    );
  },
  60_000,
);
