import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { globPattern } from "../src/analysis/lint/ignores.js";
import { check } from "../src/index.js";
import { say, use } from "./lint-support.js";
import { folderWith, sample, trajkit } from "./support.js";

const trace = (...steps) => ({ run_id: "run", steps: [say("Reserve 2 seats."), ...steps.flat()] });
const good = () => use("reserve", { count: 2 }, "done");
const bad = () => use("reserve", { count: "2" }, "done");
const schema = { type: "object", properties: { count: { type: "integer" } } };

function project(files) {
  const cwd = folderWith({ ".git/HEAD": "", "tools.json": { tools: { reserve: { schema } } }, ...files });
  return {
    cwd,
    run: (line, below = "") => trajkit(line.split(" "), { cwd: join(cwd, below) }),
    json: (name) => JSON.parse(readFileSync(join(cwd, name), "utf8")),
  };
}

test("a defect is shown with its tier, step, file and line", () => {
  const { run, json } = project({ "t/a.json": trace(bad()) });
  const { code, stdout } = run("check t --tools tools.json --json out/r.json");
  expect([code, stdout.split("\n")[1]]).toEqual([2, "  hard_defect  R1 schema_violation  step 1  t/a.json:9"]);
  const [report] = json("out/r.json").reports;
  expect(report).toMatchObject({ source: "t/a.json", source_id: "native", verdict: "ok", forced: false, exit_code: 2 });
  expect(report.findings[0].loc).toEqual({ file: "a.json", line: 9, pointer: "/steps/1" });
  expect(run("check t --tools tools.json --json - --jobs 1").stdout).toBe(
    `${JSON.stringify(json("out/r.json"), null, 2)}\n`,
  );
});

test.each(["check", "doctor"])("%s --json replaces an earlier report, and never a log", (command) => {
  const log = trace(bad());
  const { run, json } = project({ "a.json": log, "b.json": trace(good()), "r.json": "" });
  const { code, stderr } = run(`${command} --json a.json b.json`);
  expect([code, json("a.json")]).toEqual([3, log]);
  expect(stderr).toContain("Will not overwrite a.json, which trajkit did not write.");
  for (const input of ["a.json", "b.json"]) {
    expect(run(`${command} --json r.json ${input}`).code).toBe(0);
    expect(JSON.stringify(json("r.json"))).toContain(input);
  }
});

test("a pass says what was not checked", () => {
  const { code, stdout } = project({ "a.json": trace(bad()) }).run("check a.json --rules R1");
  expect([code, stdout.split("\n").at(-2)]).toEqual([
    0,
    "Passed as far as checked; 1 rule could not check everything.",
  ]);
});

test("a malformed step rejects its trace, and the others are reported", () => {
  const { run, json } = project({ "a.jsonl": [trace(good(), { type: "thought" }), trace(bad())] });
  expect(run("check a.jsonl --tools tools.json --json r.json").code).toBe(3);
  expect(json("r.json")).toMatchObject({
    overall_exit: 3,
    reports: [{ exit_code: 2 }],
    unlinted: [{ verdict: "rejected" }],
  });
});

test("a partial agent log is linted, with its reasons", () => {
  const log = `${readFileSync(sample("claude-code/stream.jsonl"), "utf8")}{"type":"assi`;
  const { code, stdout } = project({ "a.jsonl": log }).run("check a.jsonl");
  expect(code).toBe(0);
  expect(stdout).toContain("1 damaged record: cut off at the end of the file.");
  expect(stdout).toContain("1 session could be read only in part");
});

test.each([
  ["openai", "sharegpt"],
  ["otel", "openinference"],
  ["openinference", "otel"],
])("the format %s takes %s", async (format, source) => {
  const { reports } = await check(sample(source), { format });
  expect(reports[0].inspection).toMatchObject({ source, forced: true, verdict: "ok" });
});

test("the nearest configuration applies, and flags win", () => {
  const { run } = project({
    "t/a.json": trace(use("reserve", { count: 2 }, { status: "error", error: "full" })),
    "pyproject.toml": '\ufeff[tool.tracelint]\r\ntools = "tools.json"\r\nfail_on = "hard_event"\r\n',
  });
  expect([run("check a.json", "t").code, run("check a.json --rules R1", "t").code]).toEqual([1, 0]);
});

test("an ignore accepts only what it names, and an unused one warns", () => {
  const ignore = (extra) => `[[ignore]]\nrule = "R1"\nreason = "old client"\n${extra}\n`;
  const toml = `tools = "tools.json"\n${ignore('field = "count"\npath = "old/*"')}${ignore('tool = "pay"')}`;
  const { run, json } = project({ "old/a.json": trace(bad()), "b.json": trace(bad()), "trajkit.toml": toml });
  expect(run("check old b.json --json r.json").stderr).toBe(
    "Warning: trajkit.toml: ignore #2 (R1) matched no finding.\n",
  );
  const outcomes = json("r.json").reports.map((report) => [report.exit_code, report.ignored?.[0].ignored_reason]);
  expect(outcomes).toEqual([
    [0, "old client"],
    [2, undefined],
  ]);
});

test.each([
  ["*.json", "a/b.json", true],
  ["a?[0-9].json", "a-1.json", true],
  ["[!a]*", "a.json", false],
  ["运行 (1)[.json", "运行 (1)[.json", true],
  ["a.json", "axjson", false],
])("the glob %s on %s", (glob, path, fits) => expect(globPattern(glob).test(path)).toBe(fits));

test.each([
  ['failon = "candidate"', 'the configuration has no key "failon". Did you mean fail_on?'],
  ['rules = ["R2"]', 'rules[0] cannot be "R2". Did you mean R2a? If it comes from a plugin, add --plugin FILE.'],
  ['ratchet = "no"', "ratchet must be true or false."],
  [
    '[[ignore]]\nrule = "R1"',
    "ignore[0].reason is missing. It must be a text that says why the findings are accepted.",
  ],
])("a bad configuration stops the run: %s", (toml, message) => {
  const { code, stderr } = project({ "a.json": trace(good()), "tracelint.toml": toml }).run("check a.json");
  expect([code, stderr]).toEqual([3, `trajkit: Cannot use tracelint.toml: ${message}\n`]);
});

test("a baseline accepts as many as it recorded, and the ratchet holds coverage", () => {
  const { run, json } = project({ "a.json": trace(bad()) });
  const line = "check a.json --rules R1 --baseline b.json";
  expect([run(line).code, run(`${line} --tools tools.json --update-baseline`).code]).toEqual([3, 0]);
  const findings = [
    { rule: "R1", kind: "schema_violation", tier: "hard_defect", count: 1, tools: ["reserve"], fields: ["count"] },
  ];
  expect(json("b.json")).toEqual({ version: 1, files: { "a.json": { findings, unchecked: [], checked: ["R1"] } } });
  expect([run(line).code, run(`${line} --no-ratchet`).code]).toEqual([1, 0]);
  const later = (...steps) =>
    project({ "a.json": trace(...steps), "b.json": json("b.json") }).run(`${line} --tools tools.json`).code;
  expect([later(good(), bad()), later(bad(), bad())]).toEqual([0, 2]);
});

test("init drafts a file that its own traces pass", () => {
  const { run, json } = project({ "a.json": trace(good(), bad()) });
  expect(run("init a.json -o draft.json").code).toBe(0);
  expect(json("draft.json").tools.reserve.schema).toEqual({
    type: "object",
    properties: { count: { type: ["number", "string"] } },
  });
  expect(run("check a.json --tools draft.json --quiet")).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("init takes only the hints that an MCP server states", () => {
  const tools = [{ name: "reserve", inputSchema: schema, annotations: { readOnlyHint: false } }];
  const { run } = project({ "list.json": { result: { tools } } });
  const { metadata } = JSON.parse(run("init --from-mcp list.json").stdout).tools.reserve;
  expect([metadata, run("init").code]).toEqual([{ side_effecting: true, idempotent: null, failure_when: null }, 3]);
});

test.each(["check", "doctor", "convert --to openai --mask-findings"])(
  "%s refuses an invalid schema in tools.json",
  (command) => {
    const files = {
      "tools.json": { reserve: { schema: { type: ["object", "object"] } } },
      "trajkit.toml": 'tools = "tools.json"',
    };
    const { code, stderr } = project({ ...files, "a.json": trace(bad()) }).run(`${command} a.json`);
    expect(code).toBe(3);
    expect(stderr).toMatch(
      /tools\.json: the schema of the tool "reserve" is not a valid JSON Schema: \/type .* Correct that place/,
    );
  },
);

test.each(["a.json", "--from-mcp list.json"])("init %s leaves out an invalid schema, and says so", (input) => {
  const invalid = { type: "dict" };
  const { run, json } = project({
    "a.json": trace(use("reserve", { count: 2 }, "done", { schema: invalid })),
    "list.json": { tools: [{ name: "reserve", inputSchema: invalid, outputSchema: { $ref: "#/gone" } }] },
  });
  const why = "The recorded schema is left out, since it is not a valid JSON Schema: /type";
  expect(run(`init ${input} -o draft.json`)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(`reserve: ${why}`),
  });
  const { schema: drafted, output_schema, _todo } = json("draft.json").tools.reserve;
  expect([drafted, output_schema, _todo[0]]).toEqual([null, undefined, expect.stringContaining(why)]);
  expect(run("check a.json --tools draft.json")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Not checked"),
  });
});

test("doctor measures each group, and fails under a floor", () => {
  const { run, json } = project({ "r/x/a.json": trace(good()), "r/y/a.json": trace(use("reserve", { count: 2 })) });
  expect(run("doctor r --group-by dir --json d.json --fail-under results=50").code).toBe(0);
  expect(json("d.json")).toMatchObject({
    summary: { calls: 2, ends_unanswered: 1, coverage: { results: 50, outcome: 100, arguments: 100, reasoning: null } },
    groups: { x: { coverage: { results: 100 } }, y: { coverage: { results: 0 } } },
  });
  expect(run("doctor r --fail-under results=51").code).toBe(1);
});
