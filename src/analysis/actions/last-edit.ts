// The last change of source that a run made and kept, and what it did afterwards.
import { getOrCreate } from "../../base/collections.js";
import { wasStopped } from "../../model/messages.js";
import { outcomeOf } from "../../model/run/outcome.js";
import type { Call } from "../../model/run/thread.js";
import { hasRun } from "../shell/calls.js";
import type { Activity } from "./activity.js";
import { sourceOf } from "./calls.js";
import { isSameFile, kindOfFile, nameOfFile } from "./files.js";
import type { Edit, Operation } from "./operation.js";
import { outputOf } from "./output.js";
import { pathFrom } from "./working-folder.js";
import { editsByScript } from "./written-scripts.js";

/** An operation, and the call that it is part of. */
export interface Act {
  readonly call: Call;
  readonly operation: Operation;
}

export interface SourceEdit extends Act {
  readonly edit: Edit;
}

interface Search {
  /** Which files are meant, if not source alone. */
  readonly counts?: (path: string) => boolean;
  /** Nothing is looked at, or parsed, before the last such act. */
  readonly endsSearch?: (act: Act) => boolean;
}

/** A script with none of these makes no file that it names, and need not be parsed. */
const MAY_WRITE =
  /(?<![2=-])>(?!&)|\b(?:tee|touch|truncate|cp|copy|xcopy|rsync|mv|move|ren|str_replace_editor)\b|patch|apply|write|-(?:content|item|file)\b/i;
/** How editors, `sed`, `patch` and scripts say that they changed nothing, where no mark says so. */
const EDIT_FAILED =
  /^(?:<tool_use_error>|error\b|failed to |no replacement was|your proposed edit has introduced|apply_patch verification failed|Traceback \(most)/i;
const EXITED_BADLY = /^<returncode>[1-9]/;
const COMMAND_FAILED = /^(?:g?sed: |patch: \*|error: (?:patch failed|corrupt patch)|apply_patch verification failed)/m;
const HEAD = 2000;

const isSource = (path: string): boolean => kindOfFile(path) === "source";

const restoresAll = ({ kind, path }: Edit): boolean => kind === "restore" && path === ".";

export const runsProgram = ({ action }: Operation): boolean => action === "run" || action === "test";

export function tookEffect(activity: Activity, { call, operation }: Act): boolean {
  const { result } = call;
  if (!result) return hasRun(call, activity.run.model.capabilities);
  if (wasStopped(result.part)) return false;
  const head = outputOf(call).slice(0, HEAD).trimStart();
  if (operation.command && COMMAND_FAILED.test(head)) return false;
  const operations = activity.operationsOf(call);
  // The failure of a script is that of its last command.
  if (operations.findLast(({ action }) => action) !== operation) return true;
  if (outcomeOf(result).kind === "failed" || EXITED_BADLY.test(head)) return false;
  // The output may start with the error of a program that ran before the edit.
  return !EDIT_FAILED.test(head) || operations.some((other) => other !== operation && runsProgram(other));
}

function* editsFromLast(activity: Activity, { counts = isSource, endsSearch }: Search): Generator<SourceEdit> {
  const { calls } = activity.run;
  for (let at = calls.length - 1; at >= 0; at--) {
    const call = calls[at] as Call;
    if (call.message.abandoned) continue;
    for (const operation of activity.operationsOf(call).toReversed()) {
      const all = operation.edits?.length ? operation.edits : editsByScript(activity, operation, at);
      const edits = all.filter((edit) => restoresAll(edit) || counts(pathFrom(operation.folder, edit.path)));
      for (const edit of edits.reverse()) yield { call, operation, edit };
      if (endsSearch?.({ call, operation })) return;
    }
  }
}

function mayWrite(call: Call): boolean {
  const source = sourceOf(call);
  return source === undefined || MAY_WRITE.test(source);
}

/** The files that the run may have made, by name, each with the last edit that wrote it. */
export function filesWritten(activity: Activity): Map<string, Edit> {
  const calls = activity.run.calls.filter((call) => !call.message.abandoned && mayWrite(call));
  const edits = calls.flatMap((call) => activity.operationsOf(call)).flatMap(({ edits = [] }) => edits);
  const writes = edits.filter(({ kind }) => kind === "write" || kind === "append");
  return new Map(writes.map((edit) => [nameOfFile(edit.path), edit]));
}

/** It puts back a copy that the run had set aside. */
function restoresCopy({ operation: { program } }: Act): boolean {
  return /^(cp|mv)$/.test(program?.name ?? "") && /\.(bak|backup|orig)$/.test(program?.args.at(-2) ?? "");
}

/**
 * An edit that failed does not count, nor one that was taken back, nor a file that the run both made and removed.
 * Neither does an edit whose file the call does not name.
 */
export function lastEditOfSource(activity: Activity, search: Search = {}): SourceEdit | undefined {
  // By the file's name: what removed or restored it later.
  const undone = new Map<string, SourceEdit>();
  let written: ReadonlyMap<string, unknown> | undefined;
  const tidying = new Map<Operation, boolean>();
  // What is removed together with a file of the run's own is taken for its own too.
  const tidiesUp = ({ operation }: Act): boolean =>
    getOrCreate(tidying, operation, () => {
      written ??= filesWritten(activity);
      return (operation.edits ?? []).some(
        ({ path, kind }) => kind === "delete" && (path.includes("*") || written?.has(nameOfFile(path))),
      );
    });
  for (const each of editsFromLast(activity, search)) {
    const { path, kind } = each.edit;
    if (restoresAll(each.edit)) break;
    if (!tookEffect(activity, each)) continue;
    const name = nameOfFile(path);
    const later = undone.get(name);
    if (later && isSameFile(later.edit.path, path)) {
      // An editor's undo takes back one edit, and git all of them.
      if (later.edit.kind === "restore" && later.operation.action === "edit") undone.delete(name);
    } else if (kind === "restore" || (kind === "delete" && tidiesUp(each))) undone.set(name, each);
    else if (!restoresCopy(each)) return each;
  }
  return undefined;
}

/** In order, from the next operation of the same call on. */
export function* actsAfter(activity: Activity, { call, operation }: Act): Generator<Act> {
  const { calls } = activity.run;
  for (const each of calls.slice(calls.lastIndexOf(call))) {
    if (each.message.abandoned) continue;
    const operations = activity.operationsOf(each);
    const start = each === call ? operations.indexOf(operation) + 1 : 0;
    for (const later of operations.slice(start)) yield { call: each, operation: later };
  }
}
