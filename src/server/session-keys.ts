import { createHash } from "node:crypto";
import type { Inspection } from "../inspect/reading.js";

const digest = (...names: unknown[]): string =>
  `s${createHash("sha256").update(JSON.stringify(names)).digest("hex").slice(0, 9)}`;

/**
 * Gives each session of a run its key, in turn. An input's first session is named by the input alone, so that a refused
 * file keeps its key when a source is forced on it.
 */
export function sessionKeys(): (inspection: Pick<Inspection, "input" | "session">) => string {
  const inputs = new Set<string>();
  const uses = new Map<string, number>();
  return ({ input, session }) => {
    const key = inputs.has(input) ? digest(input, session) : digest(input);
    const count = (uses.get(key) ?? 0) + 1;
    inputs.add(input);
    uses.set(key, count);
    return count === 1 ? key : `${key}-${count}`;
  };
}
