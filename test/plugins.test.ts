import { writeFileSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { check, match, qc, sources, UsageError } from "../src/index.js";
import { KIT } from "../src/plugins/kit.js";
import { block, changed, GOOD_LOG, PAGE, PLUGIN, workspace } from "./plugin-support.js";
import { collect, outline, parseLines, readOne } from "./support.js";

const ONLY_OURS = { checks: { "min-turns": { enabled: false } } };

describe("the example", () => {
  test("its commands do what the page says", () => {
    const { bare } = workspace();
    const lines = [...block("sh").matchAll(/^trajkit (.*?) +# exit (\d): (?:read as )?(.*)$/gm)];
    expect(lines).toHaveLength(3);
    for (const [, line, code, word] of lines)
      expect(bare(line)).toMatchObject({ code: Number(code), stdout: expect.stringContaining(word), stderr: "" });
  });

  test("its source reads the log", async () => {
    const { path } = workspace();
    const { model, inspection } = await readOne(path("run.jsonl"), { plugins: [path("acme.mjs")] });
    expect(inspection).toMatchObject({ source: "acme", session: "r-17", verdict: "ok" });
    expect(outline(model)).toEqual([
      "human: Ship the fix.",
      'model: Deploying. | deploy({"to":"production"})',
      "tool: deploy gave deployed",
      "model: It is live.",
    ]);
  });

  test.each([
    ["inspect --json", 0, '"source":"acme"'],
    ["stats --json", 0, '"acme"'],
    ["convert --to model --source acme", 0, '"format":"acme/log"'],
    ["check --format acme --json -", 2, '"finding_type": "untested_deploy"'],
    ["doctor", 0, "The record of 2 sessions"],
    ["init --format acme", 0, '"deploy"'],
    ["qc --format acme --lang zh", 1, "不符合“任务长度”：13（至少 20）"],
    ["evaluate --case case.json", 1, "ACME1: deploy ran with no passing test"],
  ])("%s gives the same bytes in workers", (line, code, shown) => {
    const { run } = workspace({ "case.json": { id: "ship" } });
    const alone = run(`${line} run.jsonl good.jsonl --jobs 0`);
    expect(alone).toMatchObject({ code, stdout: expect.stringContaining(shown) });
    expect(run(`${line} run.jsonl good.jsonl --jobs 2`)).toEqual(alone);
  });

  test("convert curates by its check and its rule", () => {
    const { run } = workspace({ "qc.json": ONLY_OURS });
    const kept = parseLines(run("convert run.jsonl good.jsonl --to model --passing --config qc.json --jobs 2").stdout);
    expect(kept.map(({ provenance }) => provenance.session)).toEqual(["r-18"]);
    const [{ messages }] = parseLines(run("convert run.jsonl --to openai --mask-findings --jobs 2").stdout);
    expect(messages.filter(({ weight }) => weight === 0).map(({ content }) => content)).toEqual(["Deploying."]);
    expect(run("convert run.jsonl --to html").stdout).toMatch(/"acme-task-length":\{.{1,80}Task length/);
  });

  test("reports describe its rule and its check", () => {
    const { run, read } = workspace();
    run("check run.jsonl --sarif l.sarif --junit l.xml --html l.html");
    for (const name of ["l.sarif", "l.xml", "l.html"]) expect(read(name)).toContain("Deploy without a test");
    run("qc run.jsonl --lang zh --report q.json --report q.html --report q.csv --report q.xml");
    for (const name of ["q.json", "q.html", "q.csv", "q.xml"]) expect(read(name)).toContain("任务描述过短。");
    for (const name of ["q.html", "q.csv", "q.xml"]) expect(read(name)).toContain("任务长度");
  });

  test("the gate's configuration and its schema know the check", () => {
    const config = { checks: { ...ONLY_OURS.checks, "acme-task-length": { minLength: 5 } } };
    const { run, bare } = workspace({ "qc.json": config });
    const printed = JSON.parse(run("qc --print-config --preset strict").stdout);
    expect(printed.checks["acme-task-length"]).toEqual({ enabled: true, severity: "fatal", minLength: 80 });
    expect(new Ajv().validate(JSON.parse(run("qc --print-schema").stdout), printed)).toBe(true);
    expect(run("qc run.jsonl --config qc.json").code).toBe(0);
    expect(bare("qc run.jsonl --config qc.json")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/no check "acme-task-length".*add --plugin FILE\.\n$/),
    });
  });

  test("the linter's configuration may name the rule, and loads no plugin", () => {
    const toml = 'format = "acme"\nrules = ["ACME1"]\n[[ignore]]\nrule = "ACME1"\nreason = "a hotfix"\n';
    const { run, bare } = workspace({ "trajkit.toml": toml });
    expect(run("check run.jsonl")).toMatchObject({ code: 0, stdout: expect.stringContaining("Accepted: a hotfix") });
    expect(bare("check run.jsonl")).toMatchObject({ code: 3, stderr: expect.stringContaining("add --plugin FILE") });
  });

  test("a stored model opens without it", () => {
    const { run, bare, path } = workspace();
    run("convert run.jsonl --to model --out model.jsonl");
    expect(JSON.parse(bare("inspect model.jsonl --json").stdout)).toMatchObject({ source: "acme", verdict: "ok" });
    writeFileSync(path("hidden.jsonl"), bare("convert model.jsonl --to model --redact anchor").stdout);
    expect(bare("check hidden.jsonl").code).toBe(0);
  });

  test("sources lists it, and find looks in its homes", () => {
    const plugin = changed('name: "Acme agent",', 'name: "Acme agent", homes: ({ home }) => [home + "/.acme"],');
    const { run } = workspace({ "acme.mjs": plugin, ".acme/a.jsonl": GOOD_LOG });
    expect(run("sources").stdout).toMatch(/^acme +Acme agent +log$/m);
    expect(parseLines(run("find --source acme --json").stdout)).toMatchObject([{ source: "acme", session: "r-18" }]);
  });

  test.each(["convert --to model --out", "check --json", "doctor --json", "init -o"])(
    "%s spares the plugin",
    (line) => {
      const { run, read } = workspace();
      expect(run(`${line} acme.mjs run.jsonl`).stderr).toContain("Will not overwrite acme.mjs");
      expect(read("acme.mjs")).toBe(PLUGIN);
    },
  );
});

test("a source can use side files, nested records, subagents and compactions", async () => {
  const reader = `grades: { SubagentLink: "ok", CompactionRecord: "ok", ContextEpoch: "derivable" },
    sideFiles: (file) => [file.neighbour("system.txt"), file.neighbour("absent.txt")],
    *read(file, context) {
      for (const { value, loc } of input.recordsOf(file)) {
        const session = context.session(loc);
        session.main.system({ loc }, input.textOf(file.neighbour("system.txt")));
        session.main.prompt({ loc }, "Look.");
        session.main.reply({ loc }, { parts: [part.jsonCall("c1", "delegate", "{}")] });
        const child = session.subagent(loc);
        session.read(input.itemsOf(value.said, loc, "said"), ({ text }, loc) => {
          child.reply({ loc }, { parts: [part.text(text)] });
          return fate.MAPPED;
        });
        session.main.link({ loc }, { call: "c1", child });
        session.main.compaction({ loc }, { semantics: "summary", summary: "Looked." });
        yield session;
      }
    },`;
  const { path } = workspace({
    "acme.mjs": changed(/\*read\(.*yield session;\s+},/s, reader),
    "in/run.json": { acme: 3, said: [{ text: "Found." }] },
    "in/system.txt": "Be brief.",
  });
  const { model, inspection } = await readOne(path("in"), { plugins: [path("acme.mjs")] });
  expect(inspection).toMatchObject({ verdict: "ok", grades: { SubagentLink: "ok", CompactionRecord: "ok" } });
  expect(outline(model)).toEqual(["system: Be brief.", "human: Look.", "model: delegate({})", "summary: Looked."]);
  expect(outline(model, 1)).toEqual(["model: Found."]);
});

test("a path with spaces, Chinese and the signs of a URL loads, with a BOM and CRLF, and once if it is named twice", () => {
  const name = "我的 插件/#1 100%.mjs";
  const { bare, path } = workspace({ [name]: `\ufeff${PLUGIN.replaceAll("\n", "\r\n")}` });
  const { code, stdout } = bare("check run.jsonl --jobs 1", "--plugin", name, "--plugin", path(name));
  expect([code, stdout]).toEqual([2, expect.stringContaining("1 hard defect")]);
});

test("library calls that run at once see only their own plugins", async () => {
  const { path } = workspace({ "other.mjs": changed("ACME1", "OTHER1").replace("10, 20, 80", "1") });
  const [run, acme, other] = [path("run.jsonl"), { plugins: [path("acme.mjs")] }, { plugins: [path("other.mjs")] }];
  const reports = await Promise.all([check(run, acme), check(run, other), check(run)]);
  expect(reports.map(({ reports }) => reports[0]?.findings.map(({ rule }) => rule))).toEqual([
    ["ACME1"],
    ["OTHER1"],
    undefined,
  ]);
  const gates = await Promise.all([acme, other].map((options) => qc(run, { ...options, config: ONLY_OURS })));
  expect(gates.map(({ passed }) => passed)).toEqual([false, true]);
  expect(await collect(match(run, acme))).toMatchObject([{ source: "acme" }]);
  expect(await collect(match(run))).toMatchObject([{ source: null }]);
  expect((await sources(acme)).slice((await sources()).length)).toMatchObject([{ id: "acme" }]);
  await expect(check(run, { plugins: path("acme.mjs") })).rejects.toThrow(UsageError);
});

test("the page names all of the kit, and nothing more", () => {
  const rows = [...PAGE.split("## The kit")[1].matchAll(/^\| `(\w+)` \| (.*)$/gm)];
  const documented = rows.flatMap(([, group, text]) =>
    [...text.matchAll(/`(\w+)[(`]/g)].map(([, name]) => `${group}.${name}`),
  );
  const offered = Object.entries(KIT).flatMap(([group, members]) =>
    Object.keys(members).map((name) => `${group}.${name}`),
  );
  expect(documented.sort()).toEqual(offered.sort());
});
