// No output replaces a log or a person's work, and none is read as new work.
import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { check, convert, qc } from "../src/index.js";
import { WRITERS } from "../src/writers/table.js";
import { chat } from "./container-support.js";
import { hasShell, stage } from "./fault-support.js";
import { filesUnder, folderWith, jsonl, readPath, sample, trajkit } from "./support.js";

const LOG = readFileSync(sample("quality/passes-claude-code.jsonl"));
const OTHER_LOG = readFileSync(sample("quality/passes-openclaw.jsonl"));
const contents = (folder) =>
  Object.fromEntries(filesUnder(folder).map((path) => [relative(folder, path), readFileSync(path, "latin1")]));

/** Each ends in the flag of its output. With `remade`, a copy of it is replaced too. */
const OUTPUTS = [
  ...["json", "sarif", "junit", "html"].map((flag) => ({ line: `check --${flag}`, name: "out", remade: true })),
  ...["json", "html", "xml"].map((suffix) => ({ line: "qc --report", name: `out.${suffix}`, remade: true })),
  { line: "qc --lang en --report", name: "out.csv" },
  { line: "qc --lang zh --report", name: "out.csv" },
  { line: "stats --report", name: "out.json", remade: true },
  { line: "stats --report", name: "out.csv" },
  { line: "doctor --json", name: "out", remade: true },
  { line: "init -o", name: "out" },
  { line: `evaluate --case ${sample("cases/book-room.yaml")} --out`, name: "out" },
  { line: "convert --to model --manifest", name: "out", remade: true },
  ...WRITERS.filter(({ layout }) => layout === "lines").map(({ id }) => ({
    line: `convert --to ${id} --out`,
    name: "out",
  })),
].map((output) => [output.line.replace(sample(""), ""), output.name, output]);

describe.each(OUTPUTS)("%s %s", (_, name, { line, remade = false }) => {
  const isChinese = line.includes("--lang zh");
  const run = (cwd, path = join("runs", name)) => trajkit([...line.split(" "), path, "runs"], { cwd });

  test("leaves a log as it was", () => {
    const cwd = folderWith({ "runs/a.jsonl": LOG, [name]: OTHER_LOG });
    const before = contents(cwd);
    expect(run(cwd, name).stderr).toContain(
      isChinese
        ? `不会覆盖 ${name}：它不是 trajkit 写出的。`
        : `Will not overwrite ${name}, which trajkit did not write.`,
    );
    expect(contents(cwd)).toEqual(before);
  });

  test("is not read by a later run, which replaces it unless it was edited", async () => {
    const cwd = folderWith({ "runs/a.jsonl": LOG });
    const path = join(cwd, "runs", name);
    run(cwd);
    const first = readFileSync(path, "utf8");
    expect((await readPath(join(cwd, "runs"))).map(({ inspection }) => relative(cwd, inspection.input))).toEqual([
      "runs/a.jsonl",
    ]);

    writeFileSync(join(cwd, "runs/b.jsonl"), OTHER_LOG);
    if (remade) {
      // As a checkout does, this takes its stamp away.
      rmSync(path);
      writeFileSync(path, first);
    }
    expect(run(cwd).stderr).not.toMatch(/Skipped|overwrite/);
    expect(readFileSync(path, "utf8").length).toBeGreaterThan(first.length);

    appendFileSync(path, "Reviewed on Monday.\n");
    const before = contents(cwd);
    expect(run(cwd)).toMatchObject({
      code: line.startsWith("qc") ? 2 : 3,
      stderr: expect.stringContaining(isChinese ? "它被编辑过" : "which was edited"),
    });
    expect(contents(cwd)).toEqual(before);
  });
});

test.each(WRITERS.filter(({ layout }) => layout === "file" || layout === "tables").map(({ id }) => id))(
  "a folder of %s among the inputs",
  async (to) => {
    const runs = folderWith({ "a.jsonl": LOG });
    const out = join(runs, "out");
    for (const _ of [1, 2]) expect(await convert(runs, { to, out })).toMatchObject({ sessions: 1, kept: 1 });
    const copy = folderWith();
    cpSync(out, copy, { recursive: true });
    writeFileSync(join(runs, "a.jsonl"), `${LOG}\n`);
    expect((await convert(runs, { to, out: copy })).kept).toBe(1);
    writeFileSync(filesUnder(out)[0], LOG);
    await expect(convert(join(runs, "a.jsonl"), { to, out })).rejects.toThrow("which trajkit did not write");
  },
);

test("a report that was edited in the middle, some time after it was made, is kept", ({ skip }) => {
  const cwd = folderWith({ "a.jsonl": LOG });
  const [path, run] = [join(cwd, "r.html"), () => trajkit(["check", "a.jsonl", "--html", "r.html"], { cwd })];
  run();
  skip(statSync(path).birthtimeMs === 0, "this file system keeps no time of birth");
  writeFileSync(path, readFileSync(path, "utf8").replace("<main>", "<main>Reviewed."));
  utimesSync(path, new Date(), new Date(Date.now() + 60_000));
  expect(run().stderr).toContain("which was edited");
});

test("a dataset that only looks like an export is kept, and read", async () => {
  const [prompt, reply] = chat("Mine.").messages;
  const runs = folderWith({ "a.jsonl": LOG, "mine.jsonl": [{ messages: [prompt, { ...reply, weight: 1 }] }] });
  await expect(convert(runs, { to: "openai", out: join(runs, "mine.jsonl") })).rejects.toThrow("Will not overwrite");
  expect(await readPath(runs)).toHaveLength(2);
});

test("a copy of an export is replaced only by the same bytes", async () => {
  const [runs, made, copy] = [folderWith({ "a.jsonl": LOG }), folderWith(), folderWith()];
  await convert(runs, { to: "openai", out: join(made, "rows") });
  cpSync(made, copy, { recursive: true });
  await expect(convert(runs, { to: "sharegpt", out: join(copy, "rows") })).rejects.toThrow("delete it first");
  for (const to of ["openai", "sharegpt"]) expect((await convert(runs, { to, out: join(copy, "rows") })).kept).toBe(1);
});

test("exports are read where they are alone or named, and are then no output", async () => {
  const [runs, folder] = [folderWith({ "a.jsonl": LOG }), folderWith()];
  const out = join(folder, "models.jsonl");
  await convert(runs, { to: "model", out });
  const [{ inspection }] = await readPath([runs, folder]);
  expect([inspection.input, ...inspection.copies].sort()).toEqual([join(runs, "a.jsonl"), out].sort());
  await expect(convert(out, { to: "openai", out })).rejects.toThrow("which is an input too");
  await expect(convert(runs, { to: "openai", write() {}, manifest: out })).rejects.toThrow(
    "which holds something else",
  );
});

test("a file that is edited while the run goes on is kept, and no other output appears", async () => {
  const [runs, folder] = [folderWith({ "a.jsonl": LOG }), folderWith()];
  const options = { to: "openai", out: join(folder, "rows"), manifest: join(folder, "manifest") };
  await expect(
    convert(runs, { ...options, onSession: () => writeFileSync(options.manifest, "Mine.") }),
  ).rejects.toThrow("Will not");
  expect(contents(folder)).toEqual({ manifest: "Mine." });
});

test.skipIf(!hasShell)("the file of a shell's > is not read, and that of its < is not replaced", async () => {
  const { run } = stage({ "runs/a.jsonl": LOG });
  const args = ["convert", "runs", "--to", "model"];
  expect((await run(args, { shell: '"$@" > runs/z.jsonl 2> runs/z.log' })).code).toBe(0);
  const { stderr } = await run(["convert", "-", "--to", "atif", "--out", "runs/z.jsonl"], {
    shell: '"$@" < runs/z.jsonl',
  });
  expect(stderr).toContain("which is an input too");
});

test("~ in a flag is the home folder", () => {
  const [cwd, home] = [folderWith({ "a.jsonl": LOG }), folderWith({ "qc.json": {} })];
  trajkit(["qc", "a.jsonl", "--config", "~/qc.json", "--report=~/r.json"], {
    cwd,
    env: { HOME: home, USERPROFILE: home },
  });
  expect([readdirSync(cwd), readdirSync(home)]).toEqual([["a.jsonl"], ["qc.json", "r.json"]]);
});

describe("what a gate did not read", () => {
  const FILES = { "runs/a.jsonl": LOG, "runs/=<清单>.csv": "a,b\n", "runs/old/b.jsonl": jsonl([chat("x")]) };

  test.each([
    ["qc --lang zh --report r.json --report r.html --report r.csv --report r.xml", "是表格，不是日志"],
    ["check --json r.json --sarif r.sarif --junit r.xml --html r.html", "it is a workbook"],
    ["doctor --json r.json", "it is a workbook"],
    ["convert --to openai --manifest r.json", "it is a workbook"],
  ])("is named in each report of %s", (line, words) => {
    const cwd = folderWith(FILES);
    trajkit([...line.split(" "), "runs", "--exclude", "old"], { cwd });
    for (const name of line.match(/r\.\w+/g)) {
      const report = readFileSync(join(cwd, name), "utf8");
      // The supplier's report names files from inside the batch.
      const path = name.endsWith(".html") && line.startsWith("qc") ? ">old<" : "runs/old";
      for (const text of [words, path, "--exclude old"]) expect(report, name).toContain(text);
      if (/html|xml/.test(name)) expect(report).toMatch(/&#?\w+;清单&#?\w+;/);
    }
  });

  test("is in the library's results", async () => {
    const folder = folderWith(FILES);
    const skipped = [{ input: expect.stringContaining("清单"), reason: "it is a workbook, not a log" }];
    for (const gate of [qc, check]) expect((await gate(folder)).skipped).toEqual(skipped);
  });

  test.each([undefined, "key"])("is hidden in a redacted manifest, with the key %s", async (redactKey) => {
    const manifest = join(folderWith(), "m.json");
    await convert(folderWith(FILES), {
      to: "openai",
      write() {},
      manifest,
      exclude: ["old"],
      redact: "anchor",
      redactKey,
    });
    const { skipped } = JSON.parse(readFileSync(manifest, "utf8"));
    expect(skipped).toHaveLength(2);
    expect(JSON.stringify(skipped)).not.toMatch(/清单|old|runs/);
  });
});
