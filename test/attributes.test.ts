// `attributes` holds a source's own fields, which may be anything that a user put into a row. No result may rest on them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, evaluate } from "../src/index.js";
import { atifWriter } from "../src/writers/atif/index.js";
import { collect, filesUnder, folderWith, modelsOf, ROOT, readPath } from "./support.js";
import { written } from "./writer-support.js";

/** `models.jsonl` is what release 0.1.0 made of `runs/`. */
const inMigrations = (name) => join(ROOT, "test/migrations", name);
const [tools, wanted] = [inMigrations("tools.json"), inMigrations("case.yaml")];

async function resultsOf(path) {
  const { reports } = await check(path, { tools });
  const evaluations = await collect(evaluate(path, { case: wanted }));
  return {
    findings: reports.map(({ findings }) => findings.map(({ rule, tier, step }) => `${rule} ${tier} ${step}`)),
    evidence: evaluations.map(({ dimensions }) =>
      Object.values(dimensions).flatMap(({ evidence }) =>
        evidence.map(({ outcome, message }) => `${outcome}: ${message}`),
      ),
    ),
    atif: modelsOf(await readPath(path)).map((model) => written(atifWriter, model).documents),
  };
}

test("readers declare what rules, evaluations and writers need", async () => {
  const { findings, evidence, atif } = await resultsOf(inMigrations("runs"));
  expect(findings.slice(2)).toEqual([
    ["R1 hard_defect 1", "R2a hard_event 2", "R2b candidate 3", "R6 candidate 7", "R10 hard_event 4"],
    ["R6 candidate 0"],
  ]);
  expect(evidence[0]).toEqual(
    expect.arrayContaining([
      'pass: The final response contains "posted".',
      "pass: final_state.posted is 1.",
      "pass: state_before agrees with the state before it.",
      "pass: Cost in CNY: 0.5 as the log states it, within 1.",
      "fail: Tokens: 99, over 98.",
      "pass: Latency in ms: 300, within 500.",
    ]),
  );
  expect(atif[1][0].steps[1].llm_call_count).toBe(3);
});

test("models of rule version 1 give the same results, also after they were stored again", async () => {
  const expected = await resultsOf(inMigrations("runs"));
  const again = folderWith({ "models.jsonl": modelsOf(await readPath(inMigrations("models.jsonl"))) });
  expect(await resultsOf(inMigrations("models.jsonl"))).toEqual(expected);
  expect(await resultsOf(again)).toEqual(expected);
});

test("models give the same results without their attributes", async () => {
  const bare = modelsOf(await readPath(inMigrations("runs"))).map((model) =>
    JSON.stringify(model, (key, value) => (key === "attributes" ? undefined : value)),
  );
  const stored = folderWith({ "models.jsonl": `${bare.join("\n")}\n` });
  expect(await resultsOf(stored)).toEqual(await resultsOf(inMigrations("runs")));
});

test("stray fields of a row change no result", async () => {
  const metrics = { total_latency_ms: 1, estimated_cost: { amount: 0, currency: "CNY" } };
  const rowWith = (fields, replyFields) => ({
    messages: [
      { role: "user", content: "Send a card." },
      { role: "assistant", content: "I cannot.", ...replyFields },
    ],
    ...fields,
  });
  const stray = rowWith(
    { final_response: "It is posted.", final_state: { posted: 1 }, initial_state: { posted: 0 }, metrics },
    { llm_call_count: 4, action_type: "reply", state_before: { posted: 0 } },
  );
  const results = (row) => resultsOf(folderWith({ "row.json": row }));
  expect(await results(stray)).toEqual(await results(rowWith()));
});

test("only readers look into attributes", () => {
  // The field is optional, so a look at it takes one of these forms.
  const looks =
    /attributes(?:\?\.|!\.| \?\? \{\}| && [\w.]*attributes)|attributes = \{\}[,}]|asObject\([\w.?]*attributes/;
  const files = ["src", "web"].flatMap((folder) => filesUnder(join(ROOT, folder)));
  const lookers = files.filter((path) => looks.test(readFileSync(path, "utf8")) && !path.endsWith(".test.ts"));
  const folders = lookers.map((path) => path.slice(ROOT.length).replaceAll("\\", "/").split("/", 2).join("/"));
  expect([...new Set(folders)]).toEqual(["src/sources"]);
});
