import { describe, expect, test } from "vitest";
import { check, qc, sources } from "../src/index.js";
import { changed, PLUGIN, workspace } from "./plugin-support.js";
import { readPath } from "./support.js";

describe("at load", () => {
  const refusal = (plugin) => {
    const { code, stdout, stderr } = workspace({ "acme.mjs": plugin }).run("inspect run.jsonl");
    expect([code, stdout]).toEqual([3, ""]);
    expect(stderr).toMatch(/^trajkit: Cannot use [^\n]+\n$/);
    return stderr;
  };

  test.each([
    ["export default (", "acme.mjs: Unexpected end of input. `node --check`"],
    ['\nthrow new Error("no licence");', "acme.mjs:2: no licence."],
    ['import "trajkit";', "do not import trajkit"],
    ["export const rules = [];", "its default export must be a function"],
    ["export default () => ({});", "export const apiVersion = 1."],
    ["export const apiVersion = 2; export default (kit) => kit.later();", "Upgrade trajkit."],
    ["export const apiVersion = 1; export default () => {};", "result is missing."],
    ["export const apiVersion = 1; export default () => ({});", "returns no sources, rules or checks."],
    [Buffer.from([0x2f, 0x2f, 0xc8, 0xce, 0xce, 0xf1]), "it is not UTF-8"],
  ])("%s", (plugin, message) => expect(refusal(plugin)).toContain(message));

  test.each([
    ["rules: [", "rule: [", 'result has no key "rule". Did you mean rules?'],
    ['origin: "`acme`, 2.1", ', "", "result.sources[0].faces[0].signals[0].origin is missing."],
    ["weight: 3", "weight: 4", "signals[0].weight must be 1, 2 or 3."],
    [/\{ id: "ask".*\n/, "", "signals must hold 2 to 5."],
    ['id: "ask"', 'id: "version"', 'signals has the id "version" twice.'],
    ["callIds: true, ", "", "capabilities.callIds is missing."],
    ['id: "log",', 'id: "log", refines: ["claude"],', 'refines[0] cannot be "claude". Did you mean claude-code?'],
    ['id: "acme",', 'id: "Codex",', 'sources[0].id is "Codex", which trajkit has taken.'],
    ['"acme-task-length"', '"batch-integrity"', "which trajkit has taken."],
    ['"ACME1"', '"R14"', "rules[0].id must not be R and a number"],
    ['"ACME1"', '"A,B"', "rules[0].id must be a letter followed by"],
    ['tiers: ["hard_defect"]', 'tiers: ["error"]', 'tiers[0] cannot be "error".'],
    [', zh: "任务长度"', "", "checks[0].title.zh is missing."],
    [
      "10, 20, 80",
      "10, 0.5, 80",
      "options.minLength has a wrong default for the standard preset, which must be a whole",
    ],
    [/option\.count\(.*80\)/, "20", "options.minLength must be made by the kit"],
    ["{ minLength:", "{ enabled:", 'options cannot have "enabled"'],
  ])("%s as %s", async (from, to, message) => {
    const plugins = [workspace({ "acme.mjs": changed(from, to) }).path("acme.mjs")];
    await expect(sources({ plugins })).rejects.toMatchObject({
      name: "UsageError",
      message: expect.stringContaining(message),
    });
  });

  test("a missing file, a folder, and two plugins with one id", () => {
    const { run } = workspace({ "copy.mjs": PLUGIN });
    expect(run("sources --plugin gone.mjs").stderr).toBe("trajkit: Cannot use gone.mjs: no such file or folder.\n");
    expect(run("sources --plugin .").stderr).toBe("trajkit: Cannot use .: it is a folder.\n");
    expect(run("sources --plugin copy.mjs").stderr).toContain('is "acme", which copy.mjs has taken.');
  });
});

describe("at work", () => {
  const using = (from, to) => {
    const { path } = workspace({ "acme.mjs": changed(from, to) });
    return [path("good.jsonl"), { plugins: [path("acme.mjs")] }];
  };
  const RULE_BODY = "let tested = false;";
  const CHECK_BODY = "const task =";
  const report = (fields) =>
    `context.report({ tier: "hard_defect", summary: "x", steps: calls, ${fields} }); ${RULE_BODY}`;

  test.each([
    [RULE_BODY, "throw null;", 'threw "null"'],
    ["check({", "async check({", "must not be async"],
    ["check({", "*check({", "must not be a generator"],
    [RULE_BODY, report("steps: []"), "finding.steps must hold at least 1"],
    [RULE_BODY, report("steps: [0]"), "must be a step of the trace"],
    [RULE_BODY, report('tier: "candidate"'), 'finding.tier cannot be "candidate"'],
    [RULE_BODY, report("evidence: { get n() { throw new Error('no n'); } }"), "no n"],
    [RULE_BODY, `context.suppress("later", "x"); ${RULE_BODY}`, 'gap cannot be "later"'],
  ])("a rule with %s as %s is not clean", async (from, to, message) => {
    const { exitCode, reports, unlinted } = await check(...using(from, to));
    expect([exitCode, reports]).toEqual([3, []]);
    expect(unlinted[0].reasons[0].message).toContain(message);
  });

  test.each([
    [CHECK_BODY, `null.x; ${CHECK_BODY}`, "threw"],
    ["judge({", "async judge({", "must not be async"],
    [CHECK_BODY, `return; ${CHECK_BODY}`, "result is missing"],
    [CHECK_BODY, `return { skip: undefined, findings: [] }; ${CHECK_BODY}`, 'has no key "findings"'],
    ["{ measured, min }", "{ measured: 0 / 0, min }", "result.metrics.measured must be a finite number"],
    [/findings: measured.*\[\]/, "findings: [{ message }]", "result.findings[0].loc is missing"],
  ])("a check with %s as %s fails, even as a warning", async (from, to, message) => {
    const [path, options] = using(from, to);
    const checks = { "min-turns": { enabled: false }, "acme-task-length": { severity: "warning" } };
    const { passed, results } = await qc(path, { ...options, config: { checks } });
    const failed = results[0].checks.filter(({ status }) => status === "fail");
    expect([passed, failed.map(({ id }) => id)]).toEqual([false, ["acme-task-length"]]);
    expect(failed[0].findings[0].message.en).toContain(message);
  });

  test.each([
    ["records[0]?.acme", "records[0].a.b", "rejected", "the signal version of acme"],
    ["test: (", "test: async (", "rejected", "must not be async"],
    ['id: "log",', 'id: "log", sideFiles: () => ["a.txt"],', "rejected", "must be a file from neighbour()"],
    ["*read(", "async *read(", "rejected", "Write it as *read()"],
    ["return fate.MAPPED;", "", "rejected", "must be a fate"],
    ["yield session;", "yield {};", "partial", "must be a session from context.session()"],
    ['fate.noise("ping")', "null.x", "partial", "the reader of acme"],
  ])("a source with %s as %s gives %s", async (from, to, verdict, message) => {
    const [{ inspection }] = await readPath(...using(from, to));
    expect(inspection.verdict).toBe(verdict);
    expect(inspection.reasons.map((reason) => reason.message).join()).toContain(message);
  });

  test("the commands name the plugin's line, alike in workers", () => {
    const plugin = changed(RULE_BODY, "null.x;").replace(CHECK_BODY, `null.x; ${CHECK_BODY}`);
    const [rule, judge] = plugin.split("\n").flatMap((line, index) => (line.includes("null.x") ? index + 1 : []));
    const { run } = workspace({ "acme.mjs": plugin, "case.json": { id: "ship" } });
    for (const [command, code, line] of [
      ["check", 3, rule],
      ["evaluate --case case.json", 3, rule],
      ["convert --to openai --mask-findings", 2, rule],
      ["convert --to openai --passing", 2, judge],
      ["qc", 1, judge],
    ]) {
      const alone = run(`${command} good.jsonl --jobs 0`);
      expect([alone.code, alone.stdout + alone.stderr]).toEqual([
        code,
        expect.stringContaining(`(acme.mjs:${line}) threw`),
      ]);
      expect(run(`${command} good.jsonl --jobs 2`)).toEqual(alone);
    }
  });

  test("a plugin that loads only in the main thread passes nothing", () => {
    const { run } = workspace({ "acme.mjs": `process.chdir(".");\n${PLUGIN}` });
    expect(run("check good.jsonl --jobs 2")).toMatchObject({ code: 3, stderr: expect.stringContaining("acme.mjs:1") });
  });

  test("an error that quotes the input does not get past redaction", () => {
    const { run } = workspace({ "acme.mjs": changed("yield session;", 'throw new Error("cannot Ship the fix");') });
    expect(run("convert run.jsonl --to model").stdout).toContain("cannot Ship");
    expect(run("convert run.jsonl --to model --redact anchor")).toMatchObject({
      code: 1,
      stdout: expect.not.stringContaining("Ship"),
    });
  });
});
