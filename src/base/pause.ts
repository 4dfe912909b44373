import { setImmediate } from "node:timers/promises";

const MAX_BUSY_MS = 50;

let lastPause = 0;

/** Lets the handlers of a signal that came during synchronous work run. The first wait may end within the present turn. */
export async function yieldToSignals(): Promise<void> {
  await setImmediate();
  await setImmediate();
}

/** Reading is synchronous, and Ctrl-C is handled only between turns of the event loop. Long loops await this. */
export function yieldPeriodically(): Promise<void> | undefined {
  if (performance.now() - lastPause < MAX_BUSY_MS) return undefined;
  lastPause = performance.now();
  return setImmediate();
}
