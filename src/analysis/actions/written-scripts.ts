// An agent often edits by a script or a patch that it writes first and uses later.
import { asObject } from "../../base/json.js";
import type { Call } from "../../model/run/thread.js";
import type { Activity } from "./activity.js";
import { patchFilesOf, patching } from "./file-effects.js";
import { nameOfFile } from "./files.js";
import { effectsOfCode } from "./inline-code.js";
import { operandsOf } from "./operands.js";
import type { Edit, Effect, Operation } from "./operation.js";
import { operationsOfScript } from "./scripts.js";

const SCRIPT = /\.(py|[cm]?js|sh)$/;
const PATCH = /\.(patch|diff)$/;
const RUNS_SCRIPTS = /^(python[\d.]*|py|node|(ba|z)?sh)$/;
/** Such a script is run soon after it is written. */
const MOST_CALLS_BETWEEN = 30;

function fileUsedBy({ action, program, command, code, hides }: Operation): string | undefined {
  if (hides === "edits" && program && command)
    return patchFilesOf(program, command)
      .map(nameOfFile)
      .find((name) => PATCH.test(name));
  if (action !== "run" || !program || code !== undefined) return undefined;
  const [file = ""] = RUNS_SCRIPTS.test(program.name) ? operandsOf(program.args) : [program.name];
  return SCRIPT.test(file) ? nameOfFile(file) : undefined;
}

function mentions({ part: { arguments: given } }: Call, name: string): boolean {
  const values = typeof given === "string" ? [given] : Object.values(asObject(given)).flat();
  return values.some((value) => typeof value === "string" && value.includes(name));
}

/** Its text, if the latest edit of it gave all of that. */
function textOf(activity: Activity, name: string, calls: readonly Call[]): string | undefined {
  for (const call of calls.toReversed()) {
    const edits = mentions(call, name) ? activity.operationsOf(call).flatMap(({ edits = [] }) => edits) : [];
    const edit = edits.findLast(({ path, kind }) => kind !== "delete" && nameOfFile(path) === name);
    if (edit) return edit.kind === "write" ? edit.added : undefined;
  }
  return undefined;
}

const onlyHandlesFiles = ({ action }: Effect): boolean =>
  action === undefined || action === "edit" || action === "read" || action === "search";

/** What a script or a patch does, if the operation uses one that was just written. `at` is its call's position. */
export function operationsOfWritten(activity: Activity, operation: Operation, at: number): Operation[] | undefined {
  const name = fileUsedBy(operation);
  const text = name && textOf(activity, name, activity.run.calls.slice(Math.max(0, at - MOST_CALLS_BETWEEN), at + 1));
  if (!name || !text) return undefined;
  const { folder } = operation;
  if (PATCH.test(name)) return [{ ...patching(text), folder }];
  if (name.endsWith(".sh")) return operationsOfScript(text, "posix", folder);
  return effectsOfCode(text).map((effect) => ({ ...effect, folder }));
}

/** The edits of such a script, if it does nothing else. */
export function editsByScript(activity: Activity, operation: Operation, at: number): readonly Edit[] {
  const operations = operationsOfWritten(activity, operation, at) ?? [];
  return operations.every(onlyHandlesFiles) ? operations.flatMap(({ edits = [] }) => edits) : [];
}
