// What must not outlive the process: temporary folders, drafts and a server's jobs.

const removals = new Set<() => void>();
let onFirst: (() => void) | undefined;

export function removeLeftovers(): void {
  for (const remove of removals) {
    try {
      remove();
    } catch {
      // One that is locked must not keep the others.
    }
  }
}

/** Call it before the file is made. */
export function removeAtExit(remove: () => void): void {
  onFirst?.();
  onFirst = undefined;
  if (removals.size === 0) process.on("exit", removeLeftovers);
  removals.add(remove);
}

export function cancelRemoval(remove: () => void): void {
  if (removals.delete(remove) && removals.size === 0) process.off("exit", removeLeftovers);
}

/** Signals belong to the program and not to the library, so the command asks when it must begin to catch them. */
export function beforeFirstLeftover(prepare: () => void): void {
  onFirst = prepare;
}
