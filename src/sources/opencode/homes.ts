// Where OpenCode and its forks keep their databases.
import type { Host } from "../contract.js";
import { xdgData } from "../shared/folders.js";

/** The same on every system, Windows included. */
export function dataFolder(host: Host, program: string): string {
  return `${xdgData(host)}/${program}`;
}

/** A database that a variable names. A relative name lies in the data folder. */
export function namedDatabase(name: string | undefined, folder: string): string[] {
  if (name === undefined || name === ":memory:") return [];
  return [/^([a-z]:)?[\\/]/i.test(name) ? name : `${folder}/${name}`];
}
