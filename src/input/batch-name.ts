// How a report names a batch and its files to those who delivered it, who do not know where it was put.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, posix, resolve } from "node:path";
import { sharedStart } from "../base/collections.js";
import { withHome, withPosixSeparators } from "./wildcards.js";
import { isWithin } from "./within.js";

const LISTED_NAMES = 3;

export interface BatchName {
  /** Absent where the paths give none, as for standard input or the home folder. */
  readonly name?: string;
  /** The starts of the inputs' paths that only say where the batch lies. */
  readonly roots?: string[];
}

/** The names on the way to a PATH, as inputs spell them, up to its first wildcard or into its archive. */
function stepsOf(given: string): string[] {
  const path = posix.normalize(withPosixSeparators(withHome(given))).replace(/(?<=.)\/$/, "");
  if (existsSync(path)) return path === "." ? [] : path.split("/");
  const steps = path.replace(/!\/.*/s, "").split("/");
  const wild = steps.findIndex((step) => /[*?]/.test(step));
  return wild < 0 ? steps : steps.slice(0, wild);
}

const pathOf = (steps: readonly string[]): string => resolve(steps.map((step) => `${step}/`).join(""));

/** The home folder and those above it name the user, and not the batch. */
function nameOf(steps: readonly string[]): string | undefined {
  const path = pathOf(steps);
  return isWithin(homedir(), path) ? undefined : basename(path) || undefined;
}

export function batchNameOf(paths: string | readonly string[]): BatchName {
  const given = [paths].flat().filter((path) => path !== "-");
  const all = [...new Map(given.map(stepsOf).map((steps) => [steps.join("/"), steps])).values()];
  const shared = sharedStart(all);
  const names = [...new Set(all.flatMap((steps) => nameOf(steps) ?? []))];
  const some = [...names.slice(0, LISTED_NAMES), ...(names.length > LISTED_NAMES ? ["…"] : [])].join(", ");
  const isFew = all.length <= LISTED_NAMES && names.length === all.length;
  // Paths that lie far apart share no folder of the batch, so each keeps only its own name.
  const isApart = nameOf(shared) === undefined && pathOf(shared) !== homedir();
  const apart = all.filter(([first]) => (shared.length === 0 ? /^(|\.\.|[a-z]:)$/i.test(first ?? ".") : isApart));
  const starts = [shared, ...(all.length === 1 ? all : apart).map((steps) => steps.slice(0, -1))];
  const roots = starts.filter((steps) => steps.length > 0).map((steps) => `${steps.join("/")}/`);
  const archive = all.length === 1 && shared.length > 0 ? [`${shared.join("/")}!/`] : [];
  return { name: (isFew ? some : (nameOf(shared) ?? some)) || undefined, roots: [...new Set([...archive, ...roots])] };
}
