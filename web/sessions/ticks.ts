import { useState } from "preact/hooks";
import type { Entry } from "./entries.js";

export interface Ticks {
  /** In the batch's order, with those that a filter hides. */
  readonly entries: readonly Entry[];
  has(entry: Entry): boolean;
  set(entries: readonly Entry[], ticked: boolean): void;
}

/** The sessions that are ticked. They are too many for the address, so the browser's tab keeps them. */
export function useTicks(job: string, all: readonly Entry[]): Ticks {
  const name = `trajkit.ticks.${job}`;
  const [keys, setKeys] = useState(() => new Set(sessionStorage.getItem(name)?.split(" ")));
  const has = ({ key }: Entry): boolean => keys.has(key);
  return {
    entries: all.filter(has),
    has,
    set(entries, ticked) {
      const next = new Set(keys);
      for (const { key } of entries) next[ticked ? "add" : "delete"](key);
      setKeys(next);
      sessionStorage.setItem(name, [...next].join(" "));
    },
  };
}
