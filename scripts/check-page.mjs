// Starts the page with the command that is given, and checks its files, a sample, and an uploaded SQLite database.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { openAsBlob } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const DATABASE = fileURLToPath(new URL("../samples/hermes/state.db", import.meta.url));

const [command, ...args] = process.argv.slice(2);
const server = spawn(command, [...args, "--no-open", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
setTimeout(() => assert.fail("The page's check took over two minutes."), 120_000).unref();

async function address() {
  for await (const line of createInterface(server.stdout)) {
    const [url] = /http:\/\/\S+:\d+/.exec(line) ?? [];
    if (url) return url;
  }
  assert.fail("The server ended without printing its address.");
}
const url = await address();

async function ask(path, options) {
  const response = await fetch(`${url}/${path}`, options);
  if (!response.ok) assert.fail(`/${path} gave ${response.status}: ${await response.text()}`);
  return response;
}
const json = async (path, options) => (await ask(`api/${path}`, options)).json();

async function firstInspection(options) {
  let job = await json("jobs", { method: "POST", ...options });
  while (job.status === "running") job = await pause(100).then(() => json(`jobs/${job.id}`));
  assert.equal(job.status, "done", job.error);
  return (await json(`jobs/${job.id}/sessions`))[0].inspection;
}

assert.equal((await json("health")).app, "trajkit");
for (const [path, type] of Object.entries({ "": /html/, "app.js": /javascript/, "app.css": /css/, "icon.svg": /svg/ }))
  assert.match((await ask(path)).headers.get("content-type"), type);

const [sample] = (await json("catalogue")).samples;
const headers = { "content-type": "application/json" };
assert.equal((await firstInspection({ headers, body: JSON.stringify({ sample: sample.id }) })).verdict, sample.verdict);

const form = new FormData();
form.append("file", await openAsBlob(DATABASE), "state.db");
const { source, verdict } = await firstInspection({ body: form });
assert.deepEqual({ source, verdict }, { source: "hermes", verdict: "ok" });

console.log(`The page works from ${[command, ...args].join(" ")}`);
process.exit();
