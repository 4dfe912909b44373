// TraceLint and `trajkit check` get the same files and arguments, and must agree except where the docs say why not.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, ROOT, trajkit } from "../support.js";
import { peerScript, runPeer } from "./peer.js";
import { pythonWith } from "./python.js";
import { ALIKE, CANDIDATE, DEFECT, DIFFERENT, EVENT, TOOLS } from "./tracelint-cases.js";

const python = pythonWith("tracelint");
const DOCS = readFileSync(join(ROOT, "docs/tracelint.md"), "utf8");
const WITH_TOOLS = ["--tools", "tools.json"];

const traceOf = (steps: unknown[], name = "ride") => ({ run_id: name, steps: steps.flat(4) });
const project = (steps: unknown[], files = {}) =>
  folderWith({ ".git/HEAD": "", "t.json": traceOf(steps), "tools.json": TOOLS, ...files });

const verdictOf = (code, findings) =>
  [code, ...findings.map(({ rule, tier, evidence }) => `${rule} ${tier} ${evidence.step_indices}`)].join("; ");

const linter = (start: (args: string[], cwd: string) => number | null) => (cwd: string, args: string[]) => {
  const path = join(cwd, "report.json");
  rmSync(path, { force: true });
  const code = start(["check", "t.json", "--json", "report.json", ...args], cwd);
  const reports = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).reports : [];
  return {
    reports,
    verdict: verdictOf(
      code,
      reports.flatMap(({ findings }) => findings),
    ),
  };
};
const theirs = linter((args, cwd) => Number(runPeer([python, peerScript("run_tracelint.py"), ...args], { cwd })));
const ours = linter((args, cwd) => trajkit(args, { cwd }).code);

describe("rules", () => {
  // One file holds every trace, so that each program starts once.
  const traces = [...ALIKE, ...DIFFERENT].map(([name, steps]) => traceOf(steps, name));
  let runs: ReturnType<typeof ours>[] | undefined;
  const reportsOn = (name) => {
    runs ??= [theirs, ours].map((check) => check(project([], { "t.json": traces }), WITH_TOOLS));
    return runs.map(({ reports }) => reports.find(({ run_id }) => run_id === name));
  };
  const verdictsOn = (name) => reportsOn(name).map(({ exit_code, findings }) => verdictOf(exit_code, findings));

  test.each(ALIKE)("%s", (name, _, verdict) => {
    expect(verdictsOn(name)).toEqual([verdict, verdict]);
    // Baselines and ignores match on these.
    const [their, our] = reportsOn(name).map(({ findings }) =>
      findings.map(({ finding_type, evidence: { tool, errored_tool, consumer, field, signal } }) => ({
        finding_type,
        tool,
        errored_tool,
        consumer,
        field,
        signal,
      })),
    );
    expect(our).toEqual(their);
  });

  test.each(DIFFERENT)("differs: %s", (name, _, their, our) => {
    expect(verdictsOn(name)).toEqual([their, our]);
    expect(DOCS).toContain(`| ${name} |`);
  });
});

const toml = (more: string) => ({ "tracelint.toml": `tools = "tools.json"\n${more}` });
const ignore = (keys: string) => toml(`[[ignore]]\nrule = "R1"\nreason = "known"\n${keys}`);
const R1 = "2; R1 hard_defect 1";

test.each([
  ["no tools file", DEFECT, [], {}, "0"],
  ["--rules", DEFECT, [...WITH_TOOLS, "--rules", "R2a,R7"], {}, "0"],
  ["an unknown rule", DEFECT, ["--rules", "R2"], {}, "3"],
  ["--fail-on hard_event", EVENT, ["--fail-on", "hard_event"], {}, "1; R2a hard_event 2"],
  [
    "--fail-on candidate",
    CANDIDATE,
    [...WITH_TOOLS, "--fail-on", "candidate", "--format", "native"],
    {},
    "1; R7 candidate 1",
  ],
  ["a missing tools file", DEFECT, ["--tools", "none.json"], {}, "3"],
  ["a file that is no trace", [], [], { "t.json": { name: "x" } }, "3"],
  ["pyproject.toml", DEFECT, [], { "pyproject.toml": '[tool.tracelint]\ntools = "tools.json"' }, R1],
  [
    "--config",
    EVENT,
    ["--config", "ci/x.toml"],
    { "ci/x.toml": 'tools = "../tools.json"\nfail_on = "hard_event"' },
    "1; R2a hard_event 2",
  ],
  ["a flag over the configuration", DEFECT, ["--rules", "R1"], toml('rules = ["R7"]'), R1],
  ["an unknown key", DEFECT, [], toml("strict = true"), "3"],
  ["an ignore that matches", DEFECT, [], ignore('tool = "find_bike"\npath = "*.json"'), "0"],
  ["an ignore of another tool", DEFECT, [], ignore('tool = "unlock"'), R1],
])("%s", (_, steps, args, files, verdict) => {
  const cwd = project(steps, files);
  expect([theirs, ours].map((check) => check(cwd, args).verdict)).toEqual([verdict, verdict]);
});

test.each([
  ["TraceLint", theirs, ours],
  ["trajkit", ours, theirs],
])("a baseline that %s wrote holds in the other", (_, writer, reader) => {
  const steps = [...DEFECT, ...EVENT];
  const cwd = project(steps);
  const args = ["--baseline", "base.json", "--fail-on", "hard_event"];
  writer(cwd, [...args, ...WITH_TOOLS, "--update-baseline"]);
  expect(reader(cwd, [...args, ...WITH_TOOLS]).verdict).toBe("0");
  // Without the tools less is checked, which the ratchet refuses.
  expect(reader(cwd, args).verdict).toBe("1");
  expect(reader(cwd, [...args, "--no-ratchet"]).verdict).toBe("0");
  writeFileSync(join(cwd, "t.json"), JSON.stringify(traceOf([...steps, ...DEFECT])));
  expect(reader(cwd, [...args, ...WITH_TOOLS, "--rules", "R1", "--no-ratchet"]).verdict).toBe("2; R1 hard_defect 9");
});

test.each([
  ["A byte-order mark is accepted", { "t.json": `\ufeff${JSON.stringify(traceOf(DEFECT))}` }],
  ["Tool lists are accepted", { "tools.json": [{ name: "find_bike", inputSchema: TOOLS.tools.find_bike.schema }] }],
])("differs: %s", (name, files) => {
  const cwd = project(DEFECT, files);
  expect([theirs, ours].map((check) => check(cwd, WITH_TOOLS).verdict)).toEqual(["3", R1]);
  expect(DOCS).toContain(`| ${name} |`);
});

test("differs: An invalid schema is bad usage", () => {
  const cwd = project(DEFECT, { "tools.json": { tools: { find_bike: { schema: { type: "Object" } } } } });
  expect([theirs, ours].map((check) => check(cwd, WITH_TOOLS).verdict)).toEqual(["0", "3"]);
  expect(DOCS).toContain("| An invalid schema is bad usage |");
});

test("differs: A pattern cannot stall a run", () => {
  const schema = { additionalProperties: { pattern: "^(?!BK)" } };
  const cwd = project(EVENT, { "tools.json": { tools: { find_bike: { schema } } } });
  const verdicts = [theirs, ours].map((check) => check(cwd, [...WITH_TOOLS, "--rules", "R1"]).verdict);
  expect(verdicts).toEqual([`${R1}; R1 hard_defect 3`, "0"]);
  expect(DOCS).toContain("| A pattern cannot stall a run |");
});
