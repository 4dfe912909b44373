import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorCode, UsageError, wordedCause } from "../base/errors.js";
import { removeAtExit } from "../base/leftovers.js";
import { makeApp } from "./app.js";
import { LOOPBACK } from "./guard.js";
import { Jobs } from "./jobs.js";
import type { ServerSetup } from "./new-job.js";
import { resolveRoots } from "./roots.js";

export const FIRST_PORT = 8767;
const PORTS_TRIED = 200;
const SWEEP_EVERY_MS = 10 * 60_000;

interface ServerOptions extends ServerSetup {
  /** 0 is any. By default it is the first free one from `FIRST_PORT`. */
  readonly port?: number;
}

async function listen(server: Server, port: number, spare: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const code = errorCode(error);
    // Windows denies the ports that it has reserved.
    if (spare > 0 && (code === "EADDRINUSE" || code === "EACCES")) return listen(server, port + 1, spare - 1);
    const { en, zh } = code === "EADDRINUSE" ? { en: "it is in use", zh: "已被占用" } : wordedCause(error);
    throw new UsageError({
      en: `Cannot listen on port ${port}: ${en}. Name another with --port, or 0 for any.`,
      zh: `无法监听端口 ${port}：${zh}。请用 --port 指定其他端口，0 表示任意空闲端口。`,
    });
  }
}

/** Serves until the process exits, and gives the address. */
export async function startServer({ port, ...setup }: ServerOptions): Promise<string> {
  const jobs = new Jobs();
  const app = makeApp(jobs, { ...setup, roots: resolveRoots(setup.roots) });
  await jobs.sweep();
  // A large upload may take longer than Node's five minutes.
  const server = createServer({ requestTimeout: 0 }, getRequestListener(app.fetch));
  await listen(server, port ?? FIRST_PORT, port === undefined ? PORTS_TRIED : 0);
  // A sweep that fails is tried again, and the next new job reports the fault.
  setInterval(() => jobs.sweep().catch(() => undefined), SWEEP_EVERY_MS);
  removeAtExit(() => jobs.abandon());
  const bound = server.address() as AddressInfo;
  return `http://${bound.address}:${bound.port}/`;
}
