import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { MIB } from "../../src/base/limits.js";
import { serve } from "../server-support.js";
import { trial } from "./trial.js";

/** Removing a refused form takes about 2 KB for each file. */
const SERVER_MIB = 400;

/** Streams a body of unstated length to a server of its own. */
async function post(route: string, body: Iterable<string | Buffer>, headers = {}) {
  const server = await serve();
  const sent = request(`${server.address}api/${route}`, { method: "POST", headers, agent: false });
  // A refusal may close the connection while the rest is on its way.
  Readable.from(body).pipe(sent.on("error", () => undefined));
  const [response] = await once(sent, "response");
  const outcome = { accepted: response.statusCode < 300, text: await text(response) };
  sent.destroy();
  if (!outcome.accepted) expect([response.statusCode, ...readdirSync(server.jobs)]).toEqual([413]);
  if (process.platform === "linux") {
    const [, peak] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"));
    expect(Number(peak) / 1024, "peak memory in MiB").toBeLessThan(SERVER_MIB);
  }
  return outcome;
}

function* zeros(size: number) {
  const block = Buffer.alloc(MIB);
  for (let left = size; left > 0; left -= MIB) yield block.subarray(0, left);
}

trial("uploadBytes", "an upload", (size) => post("jobs?name=a", zeros(size)));

trial("uploadFiles", "a form", (count) => {
  const part = (_, n) => `--b\r\nContent-Disposition: form-data; name="file"; filename="${n}"\r\n\r\n\r\n`;
  const form = `${Array.from({ length: count }, part).join("")}--b--\r\n`;
  return post("jobs", [form], { "content-type": "multipart/form-data; boundary=b" });
});

trial("requestBytes", "a request", (size) => post("jobs", ['{"sample":"ok"}'.padEnd(size)]));
