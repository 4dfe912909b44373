// A worker thread: reads the units that it is sent, in order.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { keepScratchIn } from "../input/scratch.js";
import { loadPlugins } from "../plugins/plugins.js";
import type { Job } from "./job.js";
import { makeRunner } from "./runner.js";
import { type Outcome, type Reply, type Request, Unpacker, type WorkerSetup } from "./wire.js";

export type JobLoader = () => Promise<{ readonly job: Job<unknown, unknown> }>;

const OUTCOMES_PER_REPLY = 64;

/** A worker waits once it is this far ahead of the output, so that memory does not grow with the batch. */
const MAX_UNUSED_REPLIES = 48;

const port = parentPort as MessagePort;
let unused = 0;
let resume: (() => void) | undefined;

async function send(reply: Reply): Promise<void> {
  port.postMessage(reply);
  if (++unused < MAX_UNUSED_REPLIES) return;
  await new Promise<void>((resolve) => {
    resume = resolve;
  });
}

async function sendAll(all: Iterable<Outcome>): Promise<void> {
  let outcomes: Outcome[] = [];
  for (const outcome of all) {
    if (outcomes.push(outcome) < OUTCOMES_PER_REPLY) continue;
    await send({ outcomes, done: false });
    outcomes = [];
  }
  await send({ outcomes, done: true });
}

export async function runWorker(jobs: Readonly<Record<string, JobLoader>>): Promise<void> {
  const setup = workerData as WorkerSetup;
  keepScratchIn(setup.scratchFolder);
  const { job } = await (jobs[setup.job] as JobLoader)();
  const { run } = await makeRunner(job, setup, await loadPlugins(setup.plugins));
  const unpacker = new Unpacker();
  let queue = Promise.resolve();
  port.on("message", (request: Request) => {
    if ("unit" in request) queue = queue.then(() => sendAll(run({ unit: unpacker.unpack(request.unit) })));
    else if (--unused < MAX_UNUSED_REPLIES) resume?.();
  });
}
