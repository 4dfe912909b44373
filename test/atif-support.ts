import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SOURCES } from "../src/sources/table.js";
import { readPath, sample } from "./support.js";

/** Every model that the samples of one source, or of all, give. */
export async function sampleModels(ids = SOURCES.map(({ id }) => id)) {
  const models = [];
  for (const id of ids)
    for (const name of readdirSync(sample(id)).sort())
      for (const { model } of await readPath(join(sample(id), name))) if (model) models.push(model);
  return models;
}
