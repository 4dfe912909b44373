// A program written against a release keeps working: its exports, flags, routes and JSON keys stay.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { expect, test } from "vitest";
import { COMMANDS } from "../src/cli/table.js";
import { languageOption } from "../src/commands/shared/language.js";
import { formWith, serve } from "./server-support.js";
import { inStored, keysOf, missingFrom, STORED, storedText } from "./stored-support.js";
import { filesUnder, folderWith, parseLines, ROOT, sample } from "./support.js";

const releasedList = (name) =>
  readFileSync(join(ROOT, "test/released", name), "utf8")
    .trimEnd()
    .split("\n");
const exportsIn = (text) =>
  [...text.matchAll(/^(?:export|import)(?: type)? \{([^}]*)\} from "(?:\.\/|trajkit)/gm)]
    .flatMap(([, names]) => names.match(/\w+(?=\s*(?:,|$))/g))
    .sort();

test("the library exports what test/released/program.ts imports, and no more", () => {
  const [library, program] = ["src/index.ts", "test/released/program.ts"].map((path) =>
    readFileSync(join(ROOT, path), "utf8"),
  );
  expect(exportsIn(library)).toContain("read");
  expect(exportsIn(library)).toEqual(exportsIn(program));
});

test("that program compiles against the package's types", () => {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", join(ROOT, "test/released")], {
    encoding: "utf8",
  });
  expect([stdout, status]).toEqual(["", 0]);
});

test("the docs import only what is exported", () => {
  const pages = [...filesUnder(join(ROOT, "docs")), join(ROOT, "README.md")].filter((path) => path.endsWith(".md"));
  const imported = pages.flatMap((path) => exportsIn(readFileSync(path, "utf8").replaceAll('from "./', "")));
  expect(imported).toContain("read");
  expect(missingFrom(exportsIn(readFileSync(join(ROOT, "src/index.ts"), "utf8")), imported)).toEqual([]);
});

test("the commands and flags are those of test/released/flags.txt, which only grows", async () => {
  const lines = [];
  for (const { name, load } of COMMANDS) {
    const command = new Command(name).addOption(languageOption());
    (await load()).define(command);
    lines.push(`${name} ${command.usage()}`);
    for (const { flags, argChoices = [] } of command.options)
      lines.push(`${name} ${flags}`, ...argChoices.map((choice) => `${name} ${flags}: ${choice}`));
  }
  expect(lines.sort()).toEqual(releasedList("flags.txt"));
});

test.each([
  ["inspect.jsonl", "inspect runs case.yaml --json"],
  ["match.jsonl", "match runs case.yaml --json"],
  ["sources.jsonl", "sources claude-code --json"],
  ["stats.json", "stats runs --json"],
  ["check.json", "check runs case.yaml --tools tools.json --quiet --json -"],
  ["doctor.json", "doctor runs --group-by dir --json OUT"],
  ["qc.json", "qc runs --report OUT"],
  ["manifest.json", "convert runs --to openai --passing --preset loose --manifest OUT"],
  ["evaluate.jsonl", "evaluate runs/loan.json --case case.yaml --prices prices.yaml --json"],
  ["scorecard.json", "scorecard --scenario scenario.mjs --json"],
])("the report %s keeps its keys and their types", (name, line) => {
  const out = join(folderWith(), name);
  const { stdout } = line.endsWith(" OUT") ? inStored(line.slice(0, -4), out) : inStored(line);
  const parse = name.endsWith(".jsonl") ? parseLines : JSON.parse;
  const current = parse(line.endsWith(" OUT") ? readFileSync(out, "utf8") : stdout);
  expect(missingFrom(keysOf(current), keysOf(parse(storedText(`reports/${name}`))))).toEqual([]);
});

test("the routes keep their keys and their types", async () => {
  const { ask, run } = await serve(["--root", STORED, "--show-content"]);
  // The second has enough results for an error rate.
  const jobs = [
    await run({ path: join(STORED, "runs/loan.json") }),
    await run(formWith({ "a.jsonl": readFileSync(sample("quality/fails-claude-code.jsonl")) })),
  ];
  const ofJob = ["", "/sessions", "/sessions/0/model", "/sessions/0/transcript", "/quality", "/report.json"];
  const keys = keysOf((await ask("config", {})).json, "POST config ");
  for (const route of ["health", "catalogue", ...ofJob.map((rest) => `jobs/:id${rest}`)])
    for (const { id } of jobs) keys.push(...keysOf((await ask(route.replace(":id", id))).json, `GET ${route} `));
  expect(missingFrom(keys, releasedList("routes.txt"))).toEqual([]);
});
