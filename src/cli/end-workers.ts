// Windows cannot delete a file that a worker has open, and Node ends workers only after the leftovers are removed.
import type { Worker } from "node:worker_threads";
import { outsideNativeCalls } from "../input/native-calls.js";

const workers = new Set<Worker>();

/** Each closes its files on its own thread, while the removal retries. */
export function endWorkers(): void {
  if (workers.size > 0) void outsideNativeCalls(() => Promise.all([...workers].map((worker) => worker.terminate())));
  workers.clear();
}

export function endWorkersFirstAtExit(): void {
  process.on("worker", (worker) => workers.add(worker.once("exit", () => workers.delete(worker))));
  process.prependListener("exit", endWorkers);
}
