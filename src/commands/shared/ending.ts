// Steps that a command defers until all else has worked, so that a run that fails changes none of its files.
import { yieldToSignals } from "../../base/pause.js";

const deferred: (() => void)[] = [];

export function onSuccess(step: () => void): void {
  deferred.push(step);
}

export function hasDeferred(): boolean {
  return deferred.length > 0;
}

export async function runDeferred(): Promise<void> {
  if (hasDeferred()) await yieldToSignals();
  for (const step of deferred) step();
}
