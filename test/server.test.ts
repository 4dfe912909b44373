import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { LIMITS } from "../src/base/limits.js";
import { jobsFolder, KEPT } from "../src/server/folders.js";
import { formWith, serve } from "./server-support.js";
import { folderWith, sample, trajkit, zipWith } from "./support.js";

vi.setConfig({ testTimeout: 90_000 });

const onWindows = process.platform === "win32";
const MARKER = "zebra-marker";
const REPORTS = ["report.json", "report.csv", "report.html"];
const RESULTS = ["sessions", "sessions/0/model"];
const TEXTS = ["sessions/0/transcript", "quality", ...REPORTS];
const TOOLS = { tools: { look: { schema: { type: "object", properties: { q: { enum: ["other"] } } } } } };

const chat = (ending: string) =>
  JSON.stringify({
    messages: [
      { role: "user", content: `Please look up ${MARKER} in the handbook, and tell me what it says.` },
      {
        role: "assistant",
        tool_calls: [{ id: "c1", type: "function", function: { name: "look", arguments: `{"q":"${MARKER}"}` } }],
      },
      { role: "tool", tool_call_id: "c1", content: `${MARKER} is missing` },
      { role: "assistant", content: `${MARKER} ${ending}` },
    ],
  });
const HISTORY = readFileSync(sample("cline/task/1780000000000/api_conversation_history.json"), "utf8");
const CHATS = { "a.json": chat("one"), "b.json": chat("two") };

type Server = Awaited<ReturnType<typeof serve>>;

async function routesHolding(text: string, { ask }: Server, id: string, routes = [...RESULTS, ...TEXTS]) {
  const answers = await Promise.all(routes.map((route) => ask(`jobs/${id}/${route}`)));
  expect(answers.map(({ status }) => status)).toEqual(routes.map(() => 200));
  return routes.filter((_, index) => answers[index]?.text.includes(text));
}

describe("routes", () => {
  test("each sample has the verdict that the catalogue promises", async () => {
    const { ask, run } = await serve();
    const { samples, maxUploadBytes } = (await ask("catalogue")).json;
    expect([samples.length, maxUploadBytes]).toEqual([3, LIMITS.uploadBytes]);
    for (const { id, verdict } of samples) {
      const job = await run({ sample: id });
      expect(job).toMatchObject({ status: "done", sessions: 1, showsContent: true });
      const { inspection, candidates } = (await ask(`jobs/${job.id}/sessions/0/model`)).json;
      expect(inspection.verdict).toBe(verdict);
      if (verdict !== "rejected") expect(candidates[0].source).toBe(inspection.source);
    }
  });

  test("an upload is named by its relative paths, and no answer names its folder", async () => {
    const server = await serve();
    const files = { "批次/a.json": chat("one"), "批次/b.zip": await zipWith({ "c.json": chat("two") }) };
    const { id, name } = await server.run(formWith(files));
    const rows = (await server.ask(`jobs/${id}/sessions`)).json;
    expect([name, rows[0].inspection.input, rows[1].inspection.input]).toEqual([
      "批次",
      "批次/a.json",
      "批次/b.zip!/c.json",
    ]);
    for (const text of [id, "trajkit-jobs", "trajkit-test"]) expect(await routesHolding(text, server, id)).toEqual([]);
  });

  test("a session that takes its id from its folder does not take the job's", async () => {
    const { ask, run } = await serve();
    const { id } = await run(HISTORY, "jobs?name=api_conversation_history.json");
    expect((await ask(`jobs/${id}/sessions`)).json[0].inspection).toMatchObject({ source: "cline", session: null });
  });

  test("a run keeps the settings that it leaves out, and null clears one", async () => {
    const { ask, run } = await serve();
    const { id } = await run(chat("one"), "jobs?name=a.json");
    await ask(`jobs/${id}/runs`, { source: "openai", tools: TOOLS });
    expect(await run({ config: { preset: "strict" } }, `jobs/${id}/runs`)).toMatchObject({
      run: 3,
      status: "done",
      source: "openai",
      hasTools: true,
    });
    expect((await run({ source: null }, `jobs/${id}/runs`)).source).toBeUndefined();
    expect((await ask(`jobs/${id}/quality`)).json.config).toEqual((await ask("config", { preset: "strict" })).json);
  });

  test("a download is what qc --report writes", async () => {
    const { ask, run } = await serve();
    const files = { "batch.zip": await zipWith(CHATS) };
    const cwd = folderWith(files);
    trajkit(["qc", "batch.zip", "--lang", "zh", ...REPORTS.flatMap((name) => ["--report", name])], { cwd });
    const { id } = await run(formWith(files));
    for (const name of REPORTS)
      expect((await ask(`jobs/${id}/${name}?lang=zh`)).text).toBe(
        readFileSync(join(cwd, name), "utf8").replace(/^\ufeff/, ""),
      );
  });

  test("a bad request is refused, and leaves no job", async () => {
    const { ask, statusWith, jobs } = await serve();
    const config = join(folderWith({ "qc.json": {} }), "qc.json");
    const bodies = [
      "{",
      [],
      {},
      { sample: "none" },
      { sample: "ok", source: "none" },
      { sample: "ok", sorce: "dsh" },
      { sample: "ok", tools: 1 },
      { sample: "ok", tools: { look: { schema: { type: "dict" } } } },
      { sample: "ok", config },
      formWith({}),
    ];
    for (const body of bodies)
      expect(await ask("jobs", body)).toMatchObject({ status: 400, json: { error: expect.any(String) } });
    expect(await statusWith({ "content-length": `${LIMITS.uploadBytes + 1}` }, "api/jobs?name=a", "POST")).toBe(413);
    expect([(await ask("jobs/none")).status, (await ask("none")).status, readdirSync(jobs)]).toEqual([404, 404, []]);
  });

  test("cancelling a job in the middle of its work leaves no file", async () => {
    const { ask, jobs, temporary } = await serve();
    const zip = await zipWith(Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`${n}.json`, chat(`${n}`)])), {
      level: 0,
    });
    const { id } = (await ask("jobs", formWith({ "many.zip": zip }))).json;
    expect((await ask(`jobs/${id}/sessions`)).status).toBe(409);
    while (!(await ask(`jobs/${id}`)).text.match(/"progress"|"done"|"failed"/)) await setTimeout(10);
    expect((await ask(`jobs/${id}`, undefined, "DELETE")).status).toBe(204);
    expect(readdirSync(temporary, { recursive: true })).toHaveLength(1);
    expect([readdirSync(jobs), (await ask(`jobs/${id}`)).status]).toEqual([[], 404]);
  });

  test("a port that is taken is named", async () => {
    const { address, temporary } = await serve();
    const { port } = new URL(address);
    const { stderr } = trajkit(["serve", "--no-open", "--port", port], { env: { TMPDIR: temporary } });
    expect(stderr).toContain(`Cannot listen on port ${port}: it is in use.`);
  });
});

describe("privacy", () => {
  test("it is bound to loopback, and answers only its own page", async () => {
    const { address, statusWith } = await serve();
    // The printed address is the one that the socket reports.
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const { origin, port } = new URL(address);
    const own: Record<string, string>[] = [{}, { origin }, { host: `localhost:${port}` }];
    const foreign: Record<string, string>[] = [
      { host: `other.test:${port}` },
      { origin: "http://other.test" },
      { origin: "null" },
      { origin: "http://127.0.0.1" },
    ];
    for (const headers of own) expect(await statusWith(headers)).toBe(200);
    for (const headers of foreign)
      expect([await statusWith(headers), await statusWith(headers, "")]).toEqual([403, 403]);
    const policy = (await fetch(address)).headers.get("content-security-policy");
    expect(policy).toContain("default-src 'none'; script-src 'self'; style-src 'self';");
  });

  test.skipIf(onWindows)("a path outside the roots gets the same 403 as one that does not exist", async () => {
    const top = folderWith({ "root/a.json": chat("one"), "root-2/b.json": chat("two") });
    symlinkSync(join(top, "root-2"), join(top, "root/link"));
    const { ask, run } = await serve(["--root", join(top, "root")]);
    const paths = ["root-2/b.json", "root/../root-2", "root/link/b.json", "root-2/none", "root/none", ""];
    const answers = await Promise.all(paths.map((path) => ask("jobs", { path: `${top}/${path}` })));
    expect(answers).toEqual(paths.map(() => ({ ...answers[0], status: 403 })));
    expect(await run({ path: join(top, "root") })).toMatchObject({ status: "done", sessions: 1 });
  });

  test.skipIf(onWindows)("a side file that leads outside the roots is not read", async () => {
    const [root, outside] = [folderWith({ "api_conversation_history.json": HISTORY }), folderWith({ "ui.json": [] })];
    symlinkSync(join(outside, "ui.json"), join(root, "ui_messages.json"));
    const sideFilesWith = async (roots: string[]) => {
      const { ask, run } = await serve(roots.flatMap((each) => ["--root", each]));
      const { id } = await run({ path: join(root, "api_conversation_history.json"), source: "cline" });
      return (await ask(`jobs/${id}/sessions/0/model`)).json.model.provenance.sideFiles;
    };
    expect(await sideFilesWith([root, outside])).toMatchObject([{ file: "ui_messages.json" }]);
    expect(await sideFilesWith([root])).toBeUndefined();
  });

  test.each(["users/me", "users"])("%s is no root when the home folder is users/me", async (root) => {
    const top = folderWith({ "users/me/note": "" });
    const home = join(top, "users/me");
    // The port is taken, so that the command ends even if it accepts the root.
    const { port } = new URL((await serve()).address);
    const env = { HOME: home, USERPROFILE: home, TMPDIR: top };
    expect(trajkit(["serve", "--no-open", "--port", port, "--root", join(top, root)], { env }).stderr).toContain(
      "it holds your whole home folder",
    );
  });

  test("a refused file shows its shape, and no value", async () => {
    const server = await serve(["--show-content"]);
    const { id } = await server.run(JSON.stringify({ owner: MARKER }), "jobs?name=a.json");
    const { inspection, model } = (await server.ask(`jobs/${id}/sessions/0/model`)).json;
    expect(inspection.refusal.shape.entries).toContainEqual({ path: "$.owner", types: ["string"], count: 1 });
    expect([model, (await server.ask(`jobs/${id}/sessions/0/transcript`)).status]).toEqual([undefined, 404]);
    expect(await routesHolding(MARKER, server, id, [...RESULTS, "quality", ...REPORTS])).toEqual([]);
  });

  test.skipIf(onWindows)("a job's folder is private, and goes with the server", async () => {
    const { run, jobs, stop } = await serve();
    const { id } = await run({ sample: "ok" });
    expect(id).toMatch(/^[\da-f]{32}$/);
    expect([jobs, join(jobs, id)].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o700]);
    await stop();
    expect(readdirSync(jobs)).toEqual([]);
  });

  test("what an earlier server left is deleted when it is too old, or too much", async () => {
    const temporary = folderWith();
    const leave = (name: string, hours: number) => {
      const [path, time] = [join(jobsFolder(temporary), name), Date.now() / 1000 - hours * 3600];
      mkdirSync(path);
      utimesSync(path, time, time);
    };
    leave("expired", 48.1);
    leave("oldest", 47.9);
    const { jobs, run } = await serve([], temporary);
    expect(readdirSync(jobs)).toEqual(["oldest"]);
    const newer = Array.from({ length: KEPT.jobs - 1 }, (_, n) => `newer-${n}`);
    for (const name of newer) leave(name, 1);
    const { id } = await run({ sample: "rejected" });
    expect(readdirSync(jobs).sort()).toEqual([id, ...newer].sort());
  });

  test("the text of a path is anchored everywhere, and its places stay readable", async () => {
    const path = folderWith(CHATS);
    const server = await serve(["--root", path]);
    const { id, showsContent } = await server.run({ path, tools: TOOLS });
    expect([showsContent, await routesHolding(MARKER, server, id)]).toEqual([false, []]);
    const { model, lint } = (await server.ask(`jobs/${id}/sessions/0/transcript`)).json;
    const { clusters } = (await server.ask(`jobs/${id}/quality`)).json.batch;
    const [first] = model.trajectories[0].messages;
    for (const text of [first.parts[0].content, lint[0].summary, lint[0].summaryZh, clusters[0].quote])
      expect(text).toMatch(/^⟨\d+·\w+⟩$/);
    expect([first.loc.file, lint[0].loc.file]).toEqual(["a.json", "a.json"]);
  });

  test.each(["an upload", "--show-content"])("%s shows text, but never in results or the model", async (way) => {
    const path = folderWith(CHATS);
    const server = await serve(way === "an upload" ? [] : ["--root", path, way]);
    const { id } = await server.run(way === "an upload" ? formWith(CHATS) : { path });
    const holding = await routesHolding(MARKER, server, id);
    expect(holding.filter((route) => route !== "report.csv")).toEqual(TEXTS.filter((route) => route !== "report.csv"));
  });
});
