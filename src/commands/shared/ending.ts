// What a command puts off until all else has worked, so that a run that fails changes none of its files.
import { hearSignals } from "../../base/pause.js";

const lastSteps: (() => void)[] = [];

export function onceAllIsWritten(step: () => void): void {
  lastSteps.push(step);
}

export function hasLastSteps(): boolean {
  return lastSteps.length > 0;
}

export async function takeLastSteps(): Promise<void> {
  if (hasLastSteps()) await hearSignals();
  for (const step of lastSteps) step();
}
