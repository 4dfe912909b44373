import { History } from "../builder/history.js";
import type { Skip, Task } from "./plan.js";
import { type ReadSettings, readFile } from "./read-file.js";
import { type Reading, refusedReading } from "./reading.js";

interface TaskSettings extends ReadSettings {
  /** Whether the batch holds nothing else. */
  readonly alone: boolean;
}

/** A session that was opened and never used, as opposed to one that could not be read. */
function isEmpty({ inspection: { reasons } }: Reading): boolean {
  return reasons.every(({ code }) => code === "no-content" || code === "caveat");
}

function skipOf({ inspection: { input, session } }: Reading): Skip {
  return { input, reason: `${session === null ? "a session in it" : `session ${session}`} is empty` };
}

/** Empty sessions are skipped. If a file has no others and `requireResult`, its first one is its result. */
function* withoutEmpty(readings: Iterable<Reading>, requireResult: boolean): Generator<Reading | Skip, void> {
  let needsResult = requireResult;
  let held: Reading | undefined;
  for (const reading of readings) {
    if (!isEmpty(reading)) {
      if (held) yield skipOf(held);
      [held, needsResult] = [undefined, false];
      yield reading;
    } else if (needsResult && !held) held = reading;
    else yield skipOf(reading);
  }
  if (held) yield held;
}

/** Reads one session at a time. */
export function* readTask(task: Task, settings: TaskSettings): Generator<Reading | Skip, void> {
  if ("refused" in task) {
    yield refusedReading(task.refused, settings.detector.forced !== undefined);
    return;
  }
  const history = task.unit.length > 1 ? new History() : undefined;
  for (const root of task.unit) {
    const requireResult = root.reached === "named" || (settings.alone && !history);
    yield* withoutEmpty(readFile(root, history, settings), requireResult);
  }
}
