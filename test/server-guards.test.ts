// The five privacy guards of docs/web.md, held for every route that the app registers.
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { makeApp } from "../src/server/app.js";
import { Jobs } from "../src/server/jobs.js";
import { type Call, ROUTES } from "./server-routes.js";
import { formWith, serve } from "./server-support.js";
import { folderWith, ROOT } from "./support.js";

vi.setConfig({ testTimeout: 240_000 });

const onWindows = process.platform === "win32";
const [TEXT, REFUSED, OUTSIDE] = ["zebra-marker", "okapi-marker", "tapir-marker"];
const SECRET = "Hq7Lm2Vx9Rt4".repeat(3);
const TOOLS = { tools: { look: { schema: { type: "object", properties: { q: { enum: ["other"] } } } } } };

function chat(marker: string, ending: string) {
  const said = `${marker} ghp_${SECRET}`;
  const call = { id: "c1", type: "function", function: { name: "look", arguments: JSON.stringify({ q: said }) } };
  return JSON.stringify({
    messages: [
      { role: "user", content: `Please look up ${said} in the handbook, and tell me what it says.` },
      { role: "assistant", tool_calls: [call] },
      { role: "tool", tool_call_id: "c1", content: `${said} is missing` },
      { role: "assistant", content: `${said} ${ending}` },
    ],
  });
}

const FILES = { "a.json": chat(TEXT, "one"), "b.json": chat(TEXT, "two"), "c.json": `{"owner":"${REFUSED}"}` };
const POSITIONS = Object.keys(FILES).map((_, position) => `${position}`);

const page = join(ROOT, "dist/web/");
const PAGE_ROUTES = ["", ...readdirSync(page)].map((name) => `GET /${name}`);
const CALLS = [...PAGE_ROUTES.map((route) => [route, {}] as const), ...Object.entries(ROUTES)].flatMap(
  ([route, calls]) => [calls].flat().map((call: Call) => ({ route, ...call })),
);

type Server = Awaited<ReturnType<typeof serve>>;

function requestsOf({ route, query = "", body }: (typeof CALLS)[number], id: string) {
  const [method, pattern = ""] = route.split(" ");
  const path = (pattern.slice(1) + query).replace(/:id|:other/g, id).replace(":run", "2");
  const paths = path.includes(":n") ? POSITIONS.map((n) => path.replace(":n", n)) : [path];
  return paths.map((path) => ({ path, method, body: JSON.stringify(body)?.replaceAll(":id", id) }));
}

async function answerTo(call: (typeof CALLS)[number], { address, ask }: Server, id: string) {
  const [statuses, texts] = [[] as number[], [] as string[]];
  const made = call.exported ? await ask(`jobs/${id}/exports`, call.exported) : undefined;
  if (made && made.status !== 200) return made;
  for (const { path, ...init } of requestsOf(call, id)) {
    const response = await fetch(address + path.replace(":export", made?.json.id), init);
    const bytes = Buffer.from(await response.arrayBuffer());
    expect(response.headers.get("cache-control"), path).toBe("no-store");
    expect(response.headers.get("content-security-policy"), path).toContain("default-src 'none'");
    statuses.push(response.status);
    texts.push(JSON.stringify([...response.headers]), response.ok && call.read ? await call.read(bytes) : `${bytes}`);
  }
  return { status: Math.min(...statuses), text: texts.join("\n") };
}

/** All that the server has written to the temporary folder lies in private folders of its jobs. */
function expectPrivate({ temporary, jobs }: Server, route: string) {
  expect(
    readdirSync(temporary).map((name) => join(temporary, name)),
    route,
  ).toEqual([jobs]);
  for (const id of ["", ...readdirSync(jobs)]) {
    expect(id, route).toMatch(/^([\da-f]{32})?$/);
    if (!onWindows) expect(statSync(join(jobs, id)).mode & 0o777, route).toBe(0o700);
  }
}

test("the table holds every route of the app", () => {
  const setup = { roots: [], showContent: false, lint: { rules: [], ignores: [] } };
  const [first, ...routes] = makeApp(new Jobs(), setup, pathToFileURL(page)).routes;
  expect([first?.path, first?.handler.name]).toEqual(["/*", "guard"]);
  const registered = routes.map(({ method, path }) => `${method} ${path.replace(/\{.*?\}/g, "")}`);
  expect(registered.sort()).toEqual([...PAGE_ROUTES, ...Object.keys(ROUTES)].sort());
});

test("every route refuses a foreign Host or Origin", async () => {
  const { address, run, statusWith } = await serve();
  const { id } = await run({ sample: "ok" });
  const foreign: Record<string, string>[] = [
    { host: `other.test:${new URL(address).port}` },
    { origin: "http://other.test" },
    { origin: "null" },
  ];
  for (const { path, method } of CALLS.flatMap((call) => requestsOf(call, id)))
    for (const headers of foreign) expect(await statusWith(headers, path, method), `${method} ${path}`).toBe(403);
});

test.each(["a path", "a path with --show-content", "an upload"])("every route keeps the guards for %s", async (way) => {
  const [root, outside] = [folderWith(FILES), folderWith({ "d.json": chat(OUTSIDE, "three") })];
  if (!onWindows) symlinkSync(join(outside, "d.json"), join(root, "d.json"));
  const server = await serve(["--root", root, ...(way.endsWith("--show-content") ? ["--show-content"] : [])]);
  expect((await server.ask("jobs", { path: outside })).status).toBe(403);
  const form = formWith(FILES);
  form.append("settings", JSON.stringify({ tools: TOOLS }));
  const job = await server.run(way === "an upload" ? form : { path: root, tools: TOOLS });
  expect(job).toMatchObject({ sessions: POSITIONS.length, showsContent: way !== "a path" });

  for (const call of CALLS) {
    const { route, showsText = false, statusWithoutText } = call;
    const { status, text } = await answerTo(call, server, job.id);
    if (call.returnsUpload && way === "an upload") {
      expect([status, text.includes(REFUSED), text.includes("trajkit-jobs")], route).toEqual([200, true, false]);
      continue;
    }
    if (call.returnsUpload) expect(status, route).toBe(403);
    else if (!job.showsContent && statusWithoutText) expect(status, route).toBe(statusWithoutText);
    else expect(status, `${route}: ${text.slice(0, 1000)}`).toBeLessThan(300);
    const hidden = [SECRET, REFUSED, OUTSIDE, "trajkit-jobs"];
    expect(
      hidden.filter((each) => text.includes(each)),
      route,
    ).toEqual([]);
    expect(text.includes(TEXT), `${route} gives text`).toBe(showsText && job.showsContent);
    expectPrivate(server, route);
  }

  expect(readdirSync(server.jobs)).not.toContain(job.id);
  for (const call of CALLS.filter(({ route }) => route.includes(":id")))
    expect((await answerTo(call, server, job.id)).status, call.route).toBe(404);
  await server.stop();
  if (!onWindows) expect(readdirSync(server.jobs)).toEqual([]);
});
