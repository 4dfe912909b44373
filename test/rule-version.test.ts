// One rule version gives one result for an input. test/results/ has a digest of each sample's results in each release.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RULE_VERSION, VERSION } from "../src/base/version.js";
import { check, evaluate, match, qc, stats } from "../src/index.js";
import { WRITERS } from "../src/writers/table.js";
import { READABLE_SOURCES } from "./source-support.js";
import { collect, modelsOf, ROOT, readPath, sample } from "./support.js";
import { written } from "./writer-support.js";

const RELEASE = join(ROOT, "test/results", `${VERSION}.json`);

/** Words for people may change in any release. */
const isWording = (key, value) =>
  /^(message|summary|reason|note|expected|nextStep|caveat|ruleVersion)(Zh)?$/.test(key) &&
  (typeof value === "string" || typeof value?.en === "string");

function digestOf(result) {
  const portable = (value) => (typeof value === "string" ? value.replace(ROOT, "").replaceAll("\\", "/") : value);
  const text = JSON.stringify(result, (key, value) => (isWording(key, value) ? undefined : portable(value)));
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}

async function digestsOf(name) {
  const [path, prices] = [sample(name), sample("prices.yaml")];
  const readings = await readPath(path);
  const exports = WRITERS.filter(({ layout }) => layout === "lines" || layout === "rows").map((writer) => [
    writer.id,
    modelsOf(readings).map((model) => written(writer, model).documents),
  ]);
  const results = {
    match: await collect(match(path)),
    inspect: readings.map(({ inspection }) => inspection),
    check: (await check(path)).reports,
    qc: await qc(path, { preset: "strict" }),
    evaluate: await collect(evaluate(path, { case: sample("cases/book-room.yaml"), prices })),
    stats: await stats(path, { prices }),
    ...Object.fromEntries(exports),
  };
  return Object.entries(results).map(([command, result]) => `${command}:${digestOf(result)}`);
}

/** The results that differ from a release's, though they carry its rule version. */
async function unannouncedChanges(release, ruleVersion) {
  if (ruleVersion !== release.ruleVersion) return [];
  const changes = [];
  for (const [name, released] of Object.entries(release.samples)) {
    const current = await digestsOf(name);
    changes.push(...released.split(" ").flatMap((digest) => (current.includes(digest) ? [] : `${name} ${digest}`)));
  }
  return changes;
}

async function recordRelease() {
  const samples = {};
  for (const folder of [...READABLE_SOURCES.map(({ id }) => id), "quality", "refused"])
    for (const name of readdirSync(sample(folder)).sort())
      samples[`${folder}/${name}`] = (await digestsOf(`${folder}/${name}`)).join(" ");
  writeFileSync(RELEASE, `${JSON.stringify({ ruleVersion: RULE_VERSION, samples }, null, 2)}\n`);
}

test("results change only with a higher RULE_VERSION than the released one", async () => {
  if (!existsSync(RELEASE)) {
    await recordRelease();
    expect.fail(`The results of ${VERSION} were not on record. Commit ${RELEASE}.`);
  }
  const release = JSON.parse(readFileSync(RELEASE, "utf8"));
  expect([0, 1]).toContain(Number(RULE_VERSION) - Number(release.ruleVersion));
  expect(await unannouncedChanges(release, RULE_VERSION), "Raise RULE_VERSION in src/base/version.ts").toEqual([]);
});

test("a changed result is caught under the same rule version, and a changed wording is not", async () => {
  const name = "native/loan.json";
  const digests = (await digestsOf(name)).join(" ").replace(/qc:\w+/, "qc:00000000");
  const release = { ruleVersion: "7", samples: { [name]: digests } };
  expect(await unannouncedChanges(release, "7")).toEqual([`${name} qc:00000000`]);
  expect(await unannouncedChanges(release, "8")).toEqual([]);
  expect(digestOf({ tier: "candidate", summary: "old" })).toBe(digestOf({ tier: "candidate", summary: "new" }));
  expect(digestOf({ tier: "candidate" })).not.toBe(digestOf({ tier: "hard_defect" }));
});
