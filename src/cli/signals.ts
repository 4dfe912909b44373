// Ctrl-C and similar signals end the process at once, and leave nothing behind.
import { setInterruptHandler } from "../base/interruptible.js";
import { beforeFirstLeftover, removeLeftovers } from "../base/leftovers.js";
import { EXIT } from "../commands/shared/exit.js";
import { endWorkers, endWorkersFirstAtExit } from "./end-workers.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function stop(signal: NodeJS.Signals): void {
  endWorkers();
  removeLeftovers();
  // Raising the signal again exits without waiting for workers, and tells a shell's loop to stop too. Windows would report exit code 1.
  process.removeAllListeners(signal);
  if (process.platform !== "win32") process.kill(process.pid, signal);
  process.exit(EXIT.interrupted);
}

function catchSignals(): void {
  for (const signal of SIGNALS) process.on(signal, stop);
  setInterruptHandler(() => stop("SIGINT"));
}

/** A caught signal waits for synchronous work to pause, so none is caught until there is something to remove. */
export function stopOnSignals(): void {
  if (process.platform === "win32") endWorkersFirstAtExit();
  // The first process of a container gets only the signals that it catches.
  if (process.pid === 1) catchSignals();
  else beforeFirstLeftover(catchSignals);
}
