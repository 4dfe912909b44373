// Exports from the page, each held against the command that the page shows for it.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test, vi } from "vitest";
import { commandLine } from "../src/server/exports/quoting.js";
import { chat, unzipped } from "./container-support.js";
import { formWith, serve } from "./server-support.js";
import { filesUnder, folderWith, jsonl, parseLines, ROOT, sample, zipWith } from "./support.js";

vi.setConfig({ testTimeout: 120_000 });

const KEY = `ghp_${"Hq7Lm2Vx9Rt4".repeat(3)}`;
const SKIPS = { preset: "loose", checks: { "thinking-density": { enabled: false } } };
const ROWS = [
  "Explain what a leap year is.",
  "asdf",
  "List the planets by their size.",
  `Log in with ${KEY} and look.`,
];
const NAME = "第一批 $(it's).zip";
const ZIP = await zipWith({
  "a/rows.jsonl": jsonl(ROWS.map(chat)),
  "b/run.jsonl": readFileSync(sample("quality/passes-claude-code.jsonl")),
  "c/stranger.json": '{"owner":"nobody"}',
});

async function jobWith(config: object = SKIPS) {
  const server = await serve();
  const form = formWith({ [NAME]: ZIP });
  form.append("settings", JSON.stringify({ config }));
  const job = await server.run(form);
  const route = `jobs/${job.id}/exports`;
  async function download(request: object) {
    const { json: made } = await server.ask(route, request);
    expect(made.id, JSON.stringify(made)).toMatch(/^[\da-f]{32}$/);
    const response = await fetch(`${server.address}api/${route}/${made.id}`);
    const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { ...made, name, content: name.endsWith(".zip") ? await unzipped(bytes) : `${Buffer.from(bytes)}` };
  }
  return {
    ...server,
    job,
    route,
    download,
    commandFor: async (request) => (await server.ask(`${route}/command`, request)).json,
  };
}

/** What the command writes in the folder that holds the upload. */
function writtenBy({ command, config }, output: string) {
  const cwd = folderWith({ [NAME]: ZIP, ...(config && { "qc.json": config }) });
  const script = `trajkit() { ${commandLine([process.execPath, join(ROOT, "dist/cli.js")])} "$@"; }; ${command}`;
  const { stderr } = spawnSync("sh", ["-c", script], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C.UTF-8" },
  });
  expect(readdirSync(cwd), stderr).toContain(output);
  const path = join(cwd, output);
  if (statSync(path).isFile()) return readFileSync(path, "utf8");
  return Object.fromEntries(filesUnder(path).map((file) => [relative(path, file), readFileSync(file, "utf8")]));
}

test.skipIf(process.platform === "win32").each([
  [{ to: "openai", for: "transformers", split: "turn", passing: true, maskFindings: true }, "train.jsonl", SKIPS],
  [{ to: "sharegpt", sessions: [2, 4, 5] }, "train.jsonl", SKIPS],
  [{ to: "model", redact: "anchor", sessions: [3] }, "redacted.jsonl", SKIPS],
  [{ to: "html", sessions: [0, 1] }, "transcripts", { ...SKIPS, checks: { "min-turns": { minReplies: 2 } } }],
  [{ to: "accepted" }, "accepted", SKIPS],
  [{ to: "returned" }, "returned", SKIPS],
])("%j is what its command writes", async (request, output, config) => {
  const { download, commandFor } = await jobWith(config);
  const [{ content, name }, command] = [await download(request), await commandFor(request)];
  expect(name).toMatch(`第一批 $(it's)-${output}`);
  expect(command.notes).toEqual([]);
  expect(content).toEqual(writtenBy(command, output));
});

test("an export holds the chosen sessions and no others, with secrets hidden but in the files themselves", async () => {
  const { download, commandFor, ask, route } = await jobWith();
  const promptsOf = async (request) =>
    parseLines((await download({ to: "openai", ...request })).content).map(({ messages }) => messages[0].content);
  expect(await promptsOf({ sessions: [2, 1] })).toEqual([ROWS[1], ROWS[2]]);
  expect(await promptsOf({ sessions: [1, 2, 3], passing: true })).toEqual([ROWS[2]]);
  expect((await commandFor({ to: "openai", sessions: [0, 2, 4], passing: true })).command).not.toContain("--session");
  for (const to of ["openai", "sharegpt", "model", "html"]) {
    const { content } = await download({ to, sessions: [3] });
    expect([content.includes("Log in with"), content.includes(KEY)], to).toEqual([true, false]);
  }
  const returned = await download({ to: "returned", sessions: [0, 3] });
  expect(returned.content).toEqual({
    "a/rows.jsonl": jsonl([chat(ROWS[3])]),
    "reasons.csv": expect.not.stringContaining(KEY),
  });
  expect((await commandFor({ to: "returned", sessions: [0, 3] })).notes).toHaveLength(1);
  for (const request of [
    { to: "html", sessions: [5] },
    { to: "accepted", sessions: [1] },
    { to: "openai", sessions: [] },
  ])
    expect((await ask(route, request)).json).toEqual({
      summary: [expect.objectContaining({ en: "None of these sessions can be exported." })],
    });
});

test("a request that cannot be met is refused with the reason", async () => {
  const { ask, run, route, job } = await jobWith();
  for (const [request, reason] of [
    [{ to: "openai", sessions: [6] }, "no session 6"],
    [{ to: "openai", out: "elsewhere" }, 'no key "out"'],
    [{ to: "model", redact: "none" }, 'cannot be "none"'],
    [{ to: "accepted", redact: "anchor" }, 'no key "redact"'],
    [{ to: "html", maskFindings: true }, "cannot keep a reply out of training"],
  ])
    expect(await ask(route, request)).toMatchObject({ status: 400, json: { error: expect.stringContaining(reason) } });
  await run({ config: { preset: "strict" } }, `jobs/${job.id}/runs`);
  expect((await ask(`${route}?run=${job.run}`, { to: "accepted" })).status).toBe(409);
});

test("files that changed since they were judged are not sorted", async () => {
  const { ask, route, jobs, job } = await jobWith();
  writeFileSync(join(jobs, job.id, "upload", NAME), await zipWith({ "a/rows.jsonl": jsonl([chat(ROWS[0])]) }));
  expect((await ask(route, { to: "accepted" })).json.error).toContain("have changed");
});

test("only the latest exports are kept, inside the job's folder", async () => {
  const { download, ask, route, jobs, job } = await jobWith();
  const ids = [];
  while (ids.length < 6) ids.push((await download({ to: "openai", sessions: [0] })).id);
  expect((await ask(`${route}/${ids[0]}`)).status).toBe(404);
  const kept = readdirSync(join(jobs, job.id)).filter((name) => name.startsWith("export-"));
  expect(kept.sort()).toEqual(
    ids
      .slice(1)
      .map((id) => `export-${id}`)
      .sort(),
  );
});

test.each([
  ["第一批/a.jsonl", "第一批/a.jsonl"],
  ["my runs & more", '"my runs & more"'],
  ["a.zip!/it's $x`.json", "'a.zip!/it''s $x`.json'"],
])("on Windows %s is written as %s", (word, written) => {
  expect(commandLine([word], "win32")).toBe(written);
});
