// What users stored with a release opens whole. Partial files are in shards.test.ts.
import { join } from "node:path";
import { expect, test } from "vitest";
import { inStored, storedText } from "./stored-support.js";
import { folderWith, parseLines } from "./support.js";

test("models are read, and written again as they were", () => {
  const { code, stdout } = inStored("convert models.jsonl --to model");
  // Conformance is checked anew, and so gains its Chinese.
  const models = parseLines(stdout);
  for (const { conformance } of models) for (const violation of conformance.violations) delete violation.messageZh;
  expect([code, models]).toEqual([0, parseLines(storedText("models.jsonl"))]);
});

test("a qc configuration keeps every value", () => {
  const { code, stdout } = inStored("qc --config qc.json --print-config");
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject(JSON.parse(storedText("qc.json")));
});

test("a lint configuration, its tools.json and its baseline accept the same findings", () => {
  const { code, stdout, stderr } = inStored("check runs/loan.json --config lint.toml --json - --quiet");
  const [{ findings, ignored, fail_on }] = JSON.parse(stdout).reports;
  expect([code, stderr, findings, fail_on]).toEqual([0, "", [], "hard_event"]);
  expect(ignored.map(({ rule, ignored_reason }) => `${rule}: ${ignored_reason}`)).toEqual([
    "R1: The old client sends the days as text.",
    ...["R1", "R2a", "R2a", "R9"].map((rule) => `${rule}: in the baseline`),
  ]);
});

test("a price list gives the same cost", () => {
  // Replies at 1 + 1, 2 + 1 and, in the upper tier, 6 + 2; and one call at 0.5.
  const { currency, total } = JSON.parse(inStored("stats runs/loan.json --prices prices.yaml --json").stdout);
  expect([currency, total.cost]).toEqual(["CNY", 13.5]);
});

test("a case gives the same verdicts", () => {
  const { code, stdout } = inStored("evaluate runs/loan.json --case case.yaml --prices prices.yaml");
  expect([code, stdout.match(/(?:pass|fail|unknown) +\w+$/gm)?.map((line) => line.replace(/ +/, " "))]).toEqual([
    1,
    [
      "pass task_success",
      "fail process_safety",
      "pass tool_accuracy",
      "unknown state_consistency",
      "pass cost_acceptability",
    ],
  ]);
});

test("a plugin adds its source, rule and check", () => {
  const run = (command) => inStored(`${command} plugin-run.jsonl --plugin plugin.mjs`);
  expect(parseLines(run("inspect --json").stdout)).toMatchObject([{ source: "acme", verdict: "ok" }]);
  expect(run("check")).toMatchObject({ code: 2, stdout: expect.stringContaining("ACME1 untested_deploy") });
  expect(run("qc")).toMatchObject({ code: 1, stdout: expect.stringContaining("The task is too short.") });
});

test("a scenario gives the same rates", () => {
  const { results } = JSON.parse(
    inStored("scorecard --scenario scenario.mjs --faults timeout,error --runs 10 --json").stdout,
  );
  expect(results.map(({ rate }) => rate)).toEqual([0.3, 1]);
});

test.each([
  ["lint.toml", "check runs --config", "schema_version = "],
  ["tools.json", "check runs --tools", '"schema_version": '],
  ["baseline.json", "check runs --baseline", '"version": '],
  ["qc.json", "qc runs --config", '"schemaVersion": '],
  ["prices.yaml", "stats runs --prices", "schemaVersion: "],
  ["case.yaml", "evaluate runs --case", "schema_version: "],
  ["plugin.mjs", "inspect runs --plugin", "apiVersion = "],
  ["models.jsonl", "inspect", '"schemaVersion":'],
])("%s of a later version is refused, with the advice to upgrade", (name, command, key) => {
  const later = join(folderWith({ [name]: storedText(name).replaceAll(`${key}1`, `${key}2`) }), name);
  const { code, stdout, stderr } = inStored(command, later);
  expect(code).toBeGreaterThan(1);
  expect(stdout + stderr).toMatch(/(later|newer|upgrade) trajkit/i);
});

test.each([
  ["qc.json", "qc runs --config"],
  ["lint.toml", "check runs --config"],
  ["prices.yaml", "stats runs --prices"],
  ["case.yaml", "evaluate runs --case"],
])("%s is read in UTF-16 too, and refused in GBK with the advice to save it as UTF-8", (name, command) => {
  const files = { "tools.json": storedText("tools.json"), "baseline.json": storedText("baseline.json") };
  const run = (bytes) => inStored(command, join(folderWith({ ...files, [name]: bytes }), name));
  const utf16 = run(Buffer.from(`\ufeff${storedText(name)}`, "utf16le"));
  expect(utf16.stdout).not.toBe("");
  expect(utf16.stdout).toBe(run(storedText(name)).stdout);
  expect(run(Buffer.from([0x23, 0xb3, 0xb1])).stderr).toContain("it is not UTF-8. Save it as UTF-8");
});
