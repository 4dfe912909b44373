// A job's runs, and the settings that the server keeps.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { settingsFile } from "../src/server/saved-settings.js";
import { formWith, serve } from "./server-support.js";
import { folderWith, sample } from "./support.js";

vi.setConfig({ testTimeout: 120_000 });

const BATCH = sample("quality");
const NONE_PASS = { checks: { "tool-diversity": { severity: "fatal", minTools: 40 } } };

describe("a later run", () => {
  test("leaves the earlier results until it has finished, and after it is cancelled", async () => {
    const { ask, run, jobs } = await serve(["--root", BATCH]);
    const first = await run({ path: BATCH });
    const [job, report] = [`jobs/${first.id}`, (await ask(`jobs/${first.id}/report.json`)).text];
    const started = (await ask(`${job}/runs`, { config: NONE_PASS })).json;
    expect(started).toMatchObject({ run: 2, status: "running", finished: first });
    expect((await ask(`${job}/report.json`)).status).toBe(409);
    expect((await ask(`${job}/report.json?run=1`)).text).toBe(report);
    expect((await ask(`${job}/runs/2`, undefined, "DELETE")).json).toEqual(first);
    expect([(await ask(`${job}/report.json`)).text, readdirSync(join(jobs, first.id))]).toEqual([report, ["run-1"]]);
    expect(await run({}, `${job}/runs`)).toMatchObject({ run: 3, config: first.config });
  });

  test("leaves them when it fails", async () => {
    const root = folderWith({ "logs/a.json": readFileSync(sample("mini-swe-agent/fix-slug.traj.json")) });
    const { ask, run } = await serve(["--root", root]);
    const first = await run({ path: "logs" });
    renameSync(join(root, "logs"), join(root, "moved"));
    const failed = await run({}, `jobs/${first.id}/runs`);
    expect(failed).toMatchObject({ status: "failed", errorZh: expect.stringContaining("不存在"), finished: first });
    expect((await ask(`jobs/${first.id}/sessions?run=1`)).json).toHaveLength(1);
  });

  test("says what it replaced, refuses the old results, and leads back", async () => {
    const { ask, run } = await serve(["--root", BATCH]);
    const { id, passed, config } = await run({ path: BATCH });
    expect(passed).toBeGreaterThan(0);
    const runs = `jobs/${id}/runs`;
    expect(await run({ config: NONE_PASS }, runs)).toMatchObject({
      passed: 0,
      replaced: { run: 1, passed, config, nowFailing: passed, nowPassing: 0 },
    });
    expect((await ask(`jobs/${id}/report.csv?run=1`)).status).toBe(409);
    expect((await ask(`${runs}/2`, undefined, "DELETE")).json).toMatchObject({ run: 2, status: "done" });
    expect(await run({ from: 1 }, runs)).toMatchObject({ run: 3, passed, config });
    expect((await ask(runs, { from: 1 })).status).toBe(409);
  });

  test("forces a source on one file, which stays in the list under its key", async () => {
    const { ask, run } = await serve();
    const { id } = await run(formWith({ "a.json": '{"a":1}', "b.json": '{"b":1}', "c.jsonl": '{"c":1}' }));
    const rows = async () =>
      (await ask(`jobs/${id}/sessions`)).json.map(({ key, inspection: { source, forced } }) => [key, source, forced]);
    const before = await rows();
    await run({ fileSources: { "b.json": "codex" } }, `jobs/${id}/runs`);
    expect(await rows()).toEqual([before[0], [before[1][0], "codex", true], before[2]]);
    const { warnings } = await run({ fileSources: { "b.json": null, "gone.json": "codex" } }, `jobs/${id}/runs`);
    expect([await rows(), warnings]).toEqual([before, [expect.stringContaining("gone.json")]]);
  });
});

test("a relative path starts at a root, and never leaves them", async () => {
  const top = folderWith({
    "one/a.json": {},
    "one/both.json": {},
    "two/b.json": {},
    "two/both.json": {},
    "c.json": {},
  });
  const { ask } = await serve(["--root", "one", "--root", "two"], undefined, top);
  const statuses = {
    "a.json": 202,
    "b.json": 202,
    "one/a.json": 202,
    "both.json": 400,
    "../c.json": 403,
    "c.json": 403,
  };
  for (const [path, status] of Object.entries(statuses))
    expect((await ask("jobs", { path })).status, path).toBe(status);
});

describe("the saved settings", () => {
  const settings = { config: { preset: "strict" }, zipEncoding: "gbk" };
  const fileIn = (home: string) => settingsFile(process.platform, {}, home);

  test.each([
    ["linux", {}, "/h/.config"],
    ["linux", { XDG_CONFIG_HOME: "/x" }, "/x"],
    ["linux", { XDG_CONFIG_HOME: "relative" }, "/h/.config"],
    ["darwin", {}, "/h/Library/Application Support"],
    ["win32", { APPDATA: "/a" }, "/a"],
  ] as const)("on %s with %j lie under %s", (platform, env, folder) =>
    expect(settingsFile(platform, env, "/h")).toBe(join(folder, "trajkit/settings.json")),
  );

  test("are private, outlive the server, and apply to no job that does not send them", async () => {
    const { ask, home, stop } = await serve();
    expect((await ask("settings")).json).toEqual({});
    for (const bad of [{ config: { preset: "x" } }, { zipEncoding: "x" }, { config: { format: "codex" } }, { x: 1 }])
      expect((await ask("settings", bad, "PUT")).status).toBe(400);
    expect(existsSync(fileIn(home))).toBe(false);
    await ask("settings", settings, "PUT");
    await stop();
    expect(readdirSync(dirname(fileIn(home)))).toEqual(["settings.json"]);
    if (process.platform !== "win32") expect(statSync(fileIn(home)).mode & 0o777).toBe(0o600);
    const later = await serve([], undefined, undefined, home);
    expect((await later.ask("settings")).json).toEqual({ settings });
    expect((await later.run({ sample: "ok" })).config.preset).toBe("standard");
  });

  test.each([
    ['{"schemaVersion": 1, "conf', "not valid JSON"],
    ['{"schemaVersion": 2, "profiles": []}', "needs a later trajkit"],
  ])("%s is reported, and replaced only on request, with a copy kept", async (content, why) => {
    const { ask, home } = await serve();
    const file = fileIn(home);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    expect((await ask("settings")).json.error).toContain(why);
    expect([(await ask("settings", settings, "PUT")).status, readFileSync(file, "utf8")]).toEqual([409, content]);
    await ask("settings?replace", settings, "PUT");
    expect([(await ask("settings")).json, readFileSync(`${file}.bak`, "utf8")]).toEqual([{ settings }, content]);
  });
});
