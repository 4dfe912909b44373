import { setImmediate } from "node:timers/promises";

const LONGEST_STRETCH_MS = 50;

let lastPause = 0;

/** Lets a signal that came during synchronous work be heard. The first wait may end within the present turn. */
export async function hearSignals(): Promise<void> {
  await setImmediate();
  await setImmediate();
}

/** Reading is synchronous, and Ctrl-C is heard only between turns of the event loop. Long loops await this. */
export function pauseNowAndThen(): Promise<void> | undefined {
  if (performance.now() - lastPause < LONGEST_STRETCH_MS) return undefined;
  lastPause = performance.now();
  return setImmediate();
}
