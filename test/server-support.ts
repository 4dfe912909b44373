// Starts the built server with a temporary folder of its own, and talks to it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { jobsFolder } from "../src/server/folders.js";
import { folderWith, ROOT } from "./support.js";

export function formWith(files: Record<string, string | Buffer>) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files))
    form.append("file", new Blob([new Uint8Array(Buffer.from(content))]), name);
  return form;
}

export function clientOf(address: string) {
  async function ask(path: string, body?: unknown, method = body === undefined ? "GET" : "POST") {
    const sent = body instanceof FormData || typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(`${address}api/${path}`, { method, body: sent });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, text, json: isJson ? JSON.parse(text) : undefined };
  }

  /** Starts a run, and gives the job's state when that has ended. */
  async function run(body: unknown, path = "jobs") {
    let { json: state } = await ask(path, body);
    while (state.status === "running") state = (await setTimeout(25).then(() => ask(`jobs/${state.id}`))).json;
    return state;
  }

  /** `fetch` does not let these headers be set. */
  async function statusWith(headers: Record<string, string>, path = "api/health", method = "GET") {
    const sent = request(address + path, { headers, method, agent: false }).end();
    const [response] = (await once(sent, "response")) as [IncomingMessage];
    await text(response);
    sent.destroy();
    return response.statusCode;
  }

  return { ask, run, statusWith };
}

export async function serve(flags: string[] = [], temporary = folderWith(), cwd?: string, home = folderWith()) {
  const folders = { TMPDIR: temporary, TEMP: temporary, HOME: home, USERPROFILE: home };
  const env = { ...process.env, ...folders, APPDATA: "", XDG_CONFIG_HOME: "" };
  const child = spawn(process.execPath, [join(ROOT, "dist/cli.js"), "serve", "--no-open", "--port", "0", ...flags], {
    env,
    cwd,
  });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  onTestFinished(stop);
  const address = String(await once(child.stdout, "data")).trim();

  return { address, pid: child.pid, temporary, home, jobs: jobsFolder(temporary), stop, ...clientOf(address) };
}
