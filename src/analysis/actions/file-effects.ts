// What programs of any shell do to files.
import type { Invocation } from "../shell/invocation.js";
import type { Command } from "../shell/parse.js";
import { hasOption } from "./operands.js";
import type { Edit, Effect } from "./operation.js";
import { editsInPatch } from "./patches.js";

export type Program = (invocation: Invocation, command: Command) => Effect;

export function editing(paths: readonly string[], kind: Edit["kind"], texts?: Pick<Edit, "removed" | "added">): Effect {
  const edits = paths.map((path) => ({ path, kind, ...texts }));
  return { action: "edit", edits, hides: paths.length === 0 ? "edits" : undefined };
}

export function copying([source, ...more]: readonly string[], target: string | undefined, moves: boolean): Effect {
  if (source === undefined || target === undefined) return editing([], "write");
  const sources = [source, ...more];
  const removed = moves ? sources.map((path): Edit => ({ path, kind: "delete" })) : [];
  return { action: "edit", reads: moves ? [] : sources, edits: [...removed, { path: target, kind: "write" }] };
}

/** The words of `patch` or `git apply` that may name the file of a patch, unless it is being taken back. */
export function patchFilesOf({ name, args }: Invocation, { inputFile }: Command): readonly string[] {
  const applies = name === "patch" || (name === "git" && args.includes("apply"));
  return applies && !hasOption(args, /^(-[a-z]{0,3}R|--reverse)/) ? args.concat(inputFile ?? []) : [];
}

export function patching(patch: string | undefined, path?: string): Effect {
  const edits = editsInPatch(patch ?? "", path);
  return { action: "edit", edits, hides: edits.length === 0 ? "edits" : undefined };
}
