import { History } from "../builder/history.js";
import { reasonOf, type Skip } from "../input/skips.js";
import { fullestLog, skipsOfOtherLog } from "./fullest-log.js";
import { logsOf, type Member } from "./members.js";
import type { Override } from "./outcomes/match.js";
import { type Picked, pickSessions } from "./pick-sessions.js";
import type { Task } from "./plan.js";
import { type FileReading, type ReadSettings, readFile } from "./read-file.js";
import { type Reading, refusedReading } from "./reading.js";
import { withScore } from "./with-score.js";

interface TaskSettings extends ReadSettings {
  /** The names of the only sessions that are wanted. */
  readonly sessions?: ReadonlySet<string>;
  readonly override?: Override;
  /** An empty session is then a result, and no skip. */
  readonly isDelivery?: boolean;
}

/** A session that was opened and never used, as opposed to one that could not be read. */
export function isEmpty({ inspection: { reasons } }: Reading): boolean {
  return reasons.every(({ code }) => code === "no-content" || code === "caveat");
}

/** A reader that was forced may have taken any value for the id. */
function skipOf({ inspection: { input, session, forced, benchmark, task, outcome } }: Reading): Skip {
  const reason = session === null || forced ? reasonOf("emptyUnnamed") : reasonOf("emptySession", session);
  return task === undefined && !outcome ? { input, reason } : { input, reason, benchmark, task, outcome };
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

function wantedOf(
  readings: Iterable<FileReading>,
  { file, reached }: Member,
  isAlone: boolean,
  { sessions, isDelivery }: TaskSettings,
): Iterable<Picked | Skip> {
  if (sessions) return pickSessions(readings, sessions, file.display);
  return isDelivery ? readings : withoutEmpty(readings, reached === "named" || isAlone);
}

/** Names each `-wal` file that may be missing as a skip, since those reach every report. A stored model has its own. */
function* withCaveats(outcomes: Iterable<Picked | Skip>, { file, caveat }: Member): Generator<Picked | Skip, void> {
  const databases = new Set(caveat ? [file.display] : []);
  for (const outcome of outcomes) {
    if ("model" in outcome && outcome.model?.provenance.caveat) databases.add(outcome.model.provenance.input);
    yield outcome;
  }
  for (const database of databases) yield { input: `${database}-wal`, reason: reasonOf("noWal") };
}

/** What --session leaves out is a skip that does not count. */
function* withScores(
  outcomes: Iterable<Picked | Skip>,
  { score }: Member,
  { sessions, override }: TaskSettings,
): Generator<Picked | Skip, void> {
  for (const each of outcomes) yield sessions && !("inspection" in each) ? each : withScore(each, score, override);
}

/** Reads one session at a time. */
export function* readTask(task: Task, settings: TaskSettings): Generator<Picked | Skip, void> {
  const { sessions, alone, override } = settings;
  if ("refused" in task) {
    // Why nothing could be read matters where nothing else is there.
    if (sessions && !alone) yield { input: task.refused.input, reason: reasonOf("noSession") };
    else
      yield withScore(
        refusedReading(task.refused, settings.detector.isForced(task.refused.input)),
        task.refused.score,
        override,
      );
    return;
  }
  const history = task.unit.length > 1 ? new History() : undefined;
  // Related files may be copies, and the text of their results then counts too.
  const read = (root: Member): Iterable<FileReading> =>
    readFile(root, history, history ? { ...settings, onlyInspected: false } : settings);
  for (const best of task.unit) {
    const { log: root, readings } = best.otherLogs ? fullestLog(best, read) : { log: best, readings: read(best) };
    for (const log of logsOf(best)) if (log !== root) yield* skipsOfOtherLog(log, root.file.display);
    const wanted = wantedOf(readings, root, alone && !history, settings);
    yield* withCaveats(withScores(wanted, best, settings), root);
  }
}
