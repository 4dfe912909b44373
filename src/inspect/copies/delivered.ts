// In a delivery a copy is read and judged like any run. These facts say whose copy it is, and who made it.
import type { Source } from "../../sources/contract.js";

export interface Original {
  readonly input: string;
  readonly session?: string;
}

export interface Delivered {
  /** The run that other commands read in its place. */
  readonly copyOf?: Original;
  /** The end of its path, where its agent gives that name to one of several files that hold a session. */
  readonly agentsName?: string;
}

export function agentsNameOf({ keptTwice = [] }: Source, input: string): string | undefined {
  for (const pattern of keptTwice) {
    const name = pattern.exec(`/${input}`)?.[0];
    if (name !== undefined) return name;
  }
  return undefined;
}
