import { readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, newStream, readFiles, readPath, sample } from "../../test/support.js";
import { MAPPED } from "../builder/fate.js";
import { InputFile } from "../input/file.js";
import { DiskTree, LoneFile } from "../input/tree.js";
import { RECORDS_ALL } from "../sources/contract.js";
import { Detector } from "./detector.js";
import { makePlan } from "./plan.js";
import { readTask } from "./read-task.js";
import { groupUnits } from "./units.js";

const stream = readFileSync(sample("claude-code/stream.jsonl"), "utf8");
const unused = `${String(newStream()).split("\n")[0]}\n`;
const verdicts = (readings) => readings.map(({ inspection }) => `${basename(inspection.input)} ${inspection.verdict}`);

test("a folder skips litter, loops, companions and empty sessions, and rejects strangers", async () => {
  const folder = folderWith({
    ".hidden": stream,
    "._a.jsonl": "x",
    "sessions-index.json": {},
    "unused.jsonl": unused,
    "notes.log": "hello",
  });
  symlinkSync(folder, join(folder, "loop"));
  const skips = [];
  const readings = await readPath(folder, { onSkip: ({ input }) => skips.push(basename(input)) });
  expect(verdicts(readings)).toEqual([".hidden ok", "notes.log rejected"]);
  expect(skips).toEqual(["._a.jsonl", "loop", "sessions-index.json", "unused.jsonl"]);
});

test("a file that is named is never skipped, and is read once", async () => {
  const folder = folderWith({ "a.jsonl": stream, "sessions-index.json": {}, "unused.jsonl": unused });
  const readings = await readPath([
    folder,
    ...["a.jsonl", "sessions-index.json", "unused.jsonl"].map((name) => join(folder, name)),
  ]);
  expect(verdicts(readings)).toEqual(["a.jsonl ok", "sessions-index.json rejected", "unused.jsonl rejected"]);
});

test.each([
  [24, "rejected"],
  [25, "misrouted"],
])("%i foreign records under a forced source are %s", async (count, verdict) => {
  const [{ inspection, model }] = await readFiles(
    { "a.jsonl": Array(count).fill({ type: "sale" }) },
    { source: "claude-code" },
  );
  expect([inspection.verdict, inspection.forced, model]).toEqual([verdict, true, undefined]);
});

test("a refusal shows keys and types, and folds keys that are data", async () => {
  const [{ inspection }] = await readFiles({
    "a.json": { owner: "Mallow", files: { "/home/x/plan.txt": 1 }, people: { ana: { age: 1 }, bo: { age: 2 } } },
  });
  expect(inspection.refusal.shape.entries.map(({ path }) => path)).toEqual([
    "$",
    "$.files",
    "$.files.*",
    "$.owner",
    "$.people",
    "$.people.*",
    "$.people.*.age",
  ]);
  expect(JSON.stringify(inspection)).not.toContain("Mallow");
});

test("a reader that throws leaves what it had read, as partial", async () => {
  const face = {
    id: "f",
    signals: [{ id: "s", weight: 3, test: () => true }],
    capabilities: RECORDS_ALL,
    *read(file, context) {
      const loc = { file: file.label, line: 1 };
      const session = context.session(loc);
      session.read([{ value: {}, loc }], () => session.main.prompt({ loc }, "hello") && MAPPED);
      yield* [null].map((nothing) => nothing.field);
    },
  };
  const detector = new Detector([{ id: "faulty", faces: [face] }]);
  const file = InputFile.in(new DiskTree(folderWith({ "a.json": {} })), "a.json");
  const [task] = (await makePlan([{ kind: "file", file, reached: "named" }], detector)).tasks;
  const [{ inspection }] = [...readTask(task, { detector })];
  expect([inspection.verdict, inspection.reasons[0].code, inspection.counts.humanTurns]).toEqual([
    "partial",
    "unfinished",
    1,
  ]);
});

test("units put origins first, and survive links that loop or dangle", () => {
  const folder = folderWith(Object.fromEntries(["fork", "origin", "x", "y", "orphan"].map((id) => [id, id])));
  const file = (id, kinship) => ({
    file: InputFile.in(new LoneFile(join(folder, id), id), id),
    sideFiles: [],
    chosen: { source: "s" },
    kinship: { id, ...kinship },
    reached: "listed",
  });
  const units = groupUnits(
    [
      file("fork", { origin: "origin" }),
      file("origin"),
      file("x", { parent: "y" }),
      file("y", { parent: "x" }),
      file("orphan", { parent: "gone" }),
    ],
    [],
  );
  const name = ({ kinship, children }) => kinship.id + children.map((child) => `>${name(child)}`).join("");
  expect(units.map((unit) => unit.map(name))).toEqual([["origin", "fork"], ["y>x"], ["orphan"]]);
});

test("content cannot name a file outside its own folder", () => {
  const folder = folderWith({ "run/a.json": {}, "run/sub/b.json": {}, "secret.json": {} });
  symlinkSync(join(folder, "secret.json"), join(folder, "run/link.json"));
  const file = InputFile.in(new DiskTree(folder), "run/a.json");
  const named = ["sub\\b.json", "../secret.json", join(folder, "secret.json"), "link.json"].map(
    (name) => file.referenced(name)?.label,
  );
  expect(named).toEqual(["run/sub/b.json", undefined, undefined, undefined]);
});
