// The page's server, from the command and from the bundle's start.bat.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { run } from "../interop/run.js";
import { clientOf, formWith } from "../server-support.js";
import { newStream, ROOT, sample, zipWith } from "../support.js";
import { CLI, DRIVE_C, finish, start, windowsFolderWith, windowsPath } from "./support.js";

const LOG = readFileSync(sample("claude-code/stream.jsonl"));
const STORE = readFileSync(sample("hermes/state.db"));

async function serve(command: string[] | string, cwd: string) {
  const { read, temporary } = start(command, cwd);
  await expect.poll(() => read("stdout") || read("code"), { timeout: 60_000 }).not.toBe("");
  expect(read("stdout"), read("stderr")).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  const address = read("stdout").trim();
  const client = clientOf(address);
  async function sessionsOf(body: unknown) {
    const { id, status, error } = await client.run(body);
    expect(status, error).toBe("done");
    const { json } = await client.ask(`jobs/${id}/sessions`);
    await client.ask(`jobs/${id}`, undefined, "DELETE");
    return json.map(({ inspection: { input, verdict } }) => `${input} ${verdict}`);
  }
  return { address, temporary, sessionsOf, ...client };
}

test("serve reads an upload and a path under its root, and a deleted job leaves nothing", async () => {
  const cwd = windowsFolderWith({ "logs/a.jsonl": LOG, "outside.jsonl": LOG });
  const server = await serve([CLI, "serve", "--no-open", "--port", "0", "--root", ".\\logs"], cwd);
  const upload = { "日志/state.db": STORE, "日志/b.zip": await zipWith({ a: LOG }), "日志/nul.a:b": newStream() };
  expect(await server.sessionsOf(formWith(upload))).toEqual([
    "日志/_nul.a_b ok",
    "日志/b.zip!/a ok",
    "日志/state.db ok",
  ]);
  const here = windowsPath(cwd);
  expect(await server.sessionsOf({ path: `${here}\\logs`.toLowerCase() })).toEqual([
    expect.stringMatching(/^C:\/.*\/logs\/a\.jsonl ok$/i),
  ]);
  expect((await server.ask("jobs", { path: `${here}\\logs\\..\\outside.jsonl` })).status).toBe(403);
  expect(readdirSync(server.temporary, { recursive: true })).toEqual(["trajkit-jobs-user"]);
});

describe("the bundle's start.bat", () => {
  const bundle = join(DRIVE_C, "轨迹 tools");
  const START = `"${windowsPath(bundle)}\\start.bat"`;
  beforeAll(() => {
    run(process.execPath, ["scripts/bundle.mjs"], { cwd: ROOT });
    cpSync(join(ROOT, "bundle/trajkit"), bundle, { recursive: true });
  }, 180_000);

  test("opens the page, which reads a sample and an uploaded store", async () => {
    const server = await serve(`${START} --no-open --port 0`, windowsFolderWith());
    expect(await (await fetch(server.address)).text()).toContain("app.js");
    const [first] = (await server.ask("catalogue")).json.samples;
    expect((await server.sessionsOf({ sample: first.id }))[0]).toMatch(new RegExp(` ${first.verdict}$`));
    expect(await server.sessionsOf(formWith({ "state.db": STORE }))).toEqual(["state.db ok"]);
  });

  test("runs a command from the user's folder, and fails if that does", async () => {
    const cwd = windowsFolderWith({ "我的 logs/a.jsonl": LOG, "b.json": { not: "a log" } });
    expect(await finish(`${START} inspect "我的 logs"`, cwd)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/我的 logs\/a\.jsonl .*claude-code/),
    });
    // Wine's `call` turns every failure of a program into 1, so the code itself cannot be checked.
    const { code, stdout } = await finish(`${START} inspect b.json`, cwd);
    expect(stdout).toContain("rejected");
    expect(code).toBeGreaterThan(0);
  });

  test("says where to get Node if there is none", async () => {
    const env = { PATH: "C:\\windows\\system32" };
    expect(await finish(START, windowsFolderWith(), { env })).toMatchObject({
      code: 2,
      stdout: expect.stringContaining("trajkit needs Node.js"),
    });
  });
});
