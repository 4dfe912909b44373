// A worker thread: reads the units that it is sent, in order.

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { keepScratchIn } from "../input/scratch.js";
import { loadPlugins } from "../plugins/plugins.js";
import { makeRunner } from "./runner.js";
import { type Order, type Outcome, type Report, Unpacker, type WorkerSetup } from "./wire.js";

const OUTCOMES_IN_A_REPORT = 64;

/** A worker waits once it is this far ahead of the output, so that memory does not grow with the batch. */
const UNUSED_REPORTS = 48;

const port = parentPort as MessagePort;
const setup = workerData as WorkerSetup;
keepScratchIn(setup.scratchFolder);
const { run } = await makeRunner(setup, await loadPlugins(setup.plugins));
const unpacker = new Unpacker();

let unused = 0;
let resume: (() => void) | undefined;

async function send(report: Report): Promise<void> {
  port.postMessage(report);
  if (++unused < UNUSED_REPORTS) return;
  await new Promise<void>((resolve) => {
    resume = resolve;
  });
}

async function read(order: Extract<Order, { unit: unknown }>): Promise<void> {
  let outcomes: Outcome[] = [];
  for (const outcome of run({ unit: unpacker.unpack(order.unit) })) {
    if (outcomes.push(outcome) < OUTCOMES_IN_A_REPORT) continue;
    await send({ outcomes, done: false });
    outcomes = [];
  }
  await send({ outcomes, done: true });
}

let queue = Promise.resolve();
port.on("message", (order: Order) => {
  if ("unit" in order) queue = queue.then(() => read(order));
  else if (--unused < UNUSED_REPORTS) resume?.();
});
