// The page's lists, statistics, comparisons and downloads, held against the command line.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { formWith, serve } from "./server-support.js";
import { folderWith, sample, trajkit } from "./support.js";

vi.setConfig({ testTimeout: 180_000 });

const printed = (...args: string[]) => JSON.parse(trajkit([...args, "--json"]).stdout);
const read = (name: string) => readFileSync(sample(name), "utf8");
const SIDES = ["before.jsonl", "after.jsonl"].map((name) => sample(`compare/${name}`));
const CLAUDE = read("quality/passes-claude-code.jsonl");
const BATCH = { "a.jsonl": CLAUDE, "b.jsonl": read("quality/passes-openclaw.jsonl"), "c.json": '{"owner":1}' };

const trials = (rewards: number[]) =>
  rewards
    .map((reward, n) => {
      const messages = [
        { role: "user", content: `Do job ${n}.` },
        { role: "assistant", content: `Job ${n} got ${reward}.` },
      ];
      return JSON.stringify({ task_id: `heron-${n}`, reward, messages });
    })
    .join("\n");

test.each([
  ["a mixed batch", BATCH, 3],
  ["outcomes", { "runs.jsonl": read("compare/before.jsonl") }, 14],
  ["copies, which the gate lists and the statistics leave out", { ...BATCH, "d.jsonl": CLAUDE }, 4],
])("the statistics of %s are those of stats --json", async (_, files, sessions) => {
  const path = folderWith(files);
  const { run, ask } = await serve(["--root", path, "--show-content"]);
  const job = await run({ path });
  expect(job.sessions).toBe(sessions);
  expect((await ask(`jobs/${job.id}/stats`)).json).toEqual(printed("stats", path));
});

test("a row has its session's date and cost, and what is unknown is absent", async () => {
  const { run, ask } = await serve();
  const { id } = await run(formWith(BATCH));
  const [known, , refused] = (await ask(`jobs/${id}/sessions`)).json;
  const { total } = printed("stats", sample("quality/passes-claude-code.jsonl"));
  expect(known.cost).toEqual({ amount: total.cost, estimated: true, complete: true });
  expect(CLAUDE).toContain(known.startedAt);
  expect([refused.cost, refused.startedAt, refused.lintFindings]).toEqual([undefined, undefined, null]);
});

test("a comparison is that of compare --json, and links each task to its sessions", async () => {
  const { run, ask } = await serve(["--root", sample("compare"), "--show-content"]);
  const [a, b] = [await run({ path: SIDES[0] }), await run({ path: SIDES[1] })];
  const expected = printed("compare", ...SIDES);
  [expected.a.inputs, expected.b.inputs] = [[a.name], [b.name]];
  expect((await ask(`jobs/${a.id}/compare/${b.id}`)).json).toEqual(expected);

  const [task] = expected.paired.onlyA;
  const { key } = (await ask(`jobs/${b.id}/sessions`)).json.find(({ inspection }) => inspection.task === task);
  const { text } = await ask(`jobs/${a.id}/compare/${b.id}/report.html?lang=zh`);
  expect(text).toContain("B 的解决率显著低于 A");
  expect(text.split("<li>").find((item) => item.startsWith(`<code>${task}<`))).toContain(
    `data-side="b" data-session="${key}"`,
  );
  expect([text.includes(a.id), (await ask(`jobs/${a.id}/compare/${"0".repeat(32)}`)).status]).toEqual([false, 404]);
});

test("without --show-content no route gives a task's id, even beside an upload, and tasks are still paired", async () => {
  const path = join(folderWith({ "a.jsonl": trials([1, 1, 0]) }), "a.jsonl");
  const { run, ask } = await serve(["--root", join(path, "..")]);
  const [hidden, shown] = [await run({ path }), await run(formWith({ "b.jsonl": trials([0, 1, 0, 1]) }))];
  const own = ["", "/sessions", "/sessions/0/model", "/titles", "/stats", "/quality"].map((route) => hidden.id + route);
  const compared = [`${hidden.id}/compare/${shown.id}`, `${shown.id}/compare/${hidden.id}`];
  for (const route of [...own, ...compared, ...compared.map((route) => `${route}/report.html`)]) {
    const { status, text } = await ask(`jobs/${route}`);
    expect([status, text.includes("heron")], route).toEqual([200, false]);
  }
  expect((await ask(`jobs/${compared[0]}`)).json.paired).toMatchObject({
    tasks: 3,
    onlyA: [expect.stringMatching(/^⟨/)],
  });
  expect((await ask(`jobs/${shown.id}/sessions`)).text).toContain("heron");
});

test("a download holds the rows that were asked for, under the batch's name", async () => {
  const { run, ask, address } = await serve();
  const { id } = await run(
    formWith(Object.fromEntries(Object.entries(BATCH).map(([name, text]) => [`第一批 (甲)/${name}`, text]))),
  );
  const { json } = await ask(`jobs/${id}/report.json`, { positions: [2, 0] });
  expect(json.results.map(({ input }) => input)).toEqual(["第一批 (甲)/c.json", "第一批 (甲)/a.jsonl"]);
  for (const positions of [[3], [-1], [0.5], "0", undefined])
    expect((await ask(`jobs/${id}/report.csv`, { positions })).status).toBe(400);
  const response = await fetch(`${address}api/jobs/${id}/report.csv?lang=zh`);
  const [, plain, encoded] = /^attachment; filename="(.*)"; filename\*=UTF-8''([\w%.-]+)$/.exec(
    response.headers.get("content-disposition"),
  );
  expect([plain, decodeURIComponent(encoded)]).toEqual(["___ (_)-__.csv", "第一批 (甲)-质检.csv"]);
});
