// Decides, from their heads alone, what becomes of each file that was found.

import { extname } from "node:path";
import type { Warn } from "../base/errors.js";
import { yieldPeriodically } from "../base/pause.js";
import { databaseOfJournal } from "../input/journals.js";
import type { Found } from "../input/paths.js";
import { reasonOf, type Skip } from "../input/skips.js";
import { type Detected, DetectedFiles, isStranger, type Refused, type Unreadable } from "./detected-files.js";
import type { Detector } from "./detector.js";
import type { Recognised, Unit } from "./members.js";
import { earlierExports } from "./not-a-log.js";
import { Scores } from "./scores.js";
import { Trials } from "./trials.js";
import { groupUnits } from "./units.js";

export type Task = { readonly unit: Unit } | { readonly refused: Refused };

export interface Plan {
  /** In the order of their first files. */
  readonly tasks: readonly Task[];
  readonly skips: readonly Skip[];
}

/** Takes out what is no work, and says why. A file that was named stays. */
function takeSkips({ files, databases, detector }: DetectedFiles, found: readonly Found[], skips: Skip[]): void {
  const logs = [...files.values()].flatMap((entry) => ("chosen" in entry && !entry.is ? entry : []));
  const sources = [...new Set(logs.map(({ chosen }) => chosen.source))].map((id) => detector.source(id));
  const suffixes = new Set(logs.map(({ file }) => extname(file.baseName)));
  const exports = earlierExports(found, (key) => {
    const entry = files.get(key);
    return entry !== undefined && !isStranger(entry);
  });
  const reasonToSkip = (entry: Detected, key: string, input: string): string | undefined => {
    if (!isStranger(entry)) return exports.has(key) ? reasonOf("output") : undefined;
    // The logs of a forced source may be documents themselves.
    const mayBeForced = "chosen" in entry && entry.is && entry.is !== "paperwork";
    if (mayBeForced && (logs.length === 0 || suffixes.has(extname(input)))) return undefined;
    const owner =
      entry.is !== "output" && sources.find(({ companions }) => companions?.some((path) => path.test(`/${input}`)));
    return owner ? reasonOf("companion", owner.name) : entry.is && reasonOf(entry.is);
  };
  for (const [key, entry] of files) {
    if (entry.reached === "named" || entry.reached === "nearby") continue;
    const input = "refusal" in entry ? entry.input : entry.file.display;
    const reason = reasonToSkip(entry, key, input);
    const isJournal = !databases.has(input) && databases.has(databaseOfJournal(input));
    if (reason !== undefined) skips.push({ input, reason });
    if (reason !== undefined || isJournal) files.delete(key);
  }
}

function tasksOf(detected: DetectedFiles, units: readonly Unit[]): Task[] {
  const unitsByFile = new Map(units.flatMap((unit) => unit.map(({ file }) => [file.key, unit] as const)));
  const planned = new Set<Unit>();
  const tasks: Task[] = [];
  for (const [key, entry] of detected.files) {
    const unit = unitsByFile.get(key);
    if ("refusal" in entry) tasks.push({ refused: entry });
    else if (unit && !planned.has(unit)) {
      planned.add(unit);
      tasks.push({ unit });
    }
  }
  return tasks;
}

/** `onFile` is told how many of the entries have been looked at, and of the last if it was recognised. */
export async function makePlan(
  found: readonly Found[],
  detector: Detector,
  onFile?: (done: number, recognised?: Recognised) => void,
  onWarning?: Warn,
  isDelivery = false,
): Promise<Plan> {
  const detected = new DetectedFiles(detector);
  const skips: Skip[] = [];
  const damaged: Unreadable[] = [];
  const trials = new Trials(found, skips, isDelivery);
  for (const [index, entry] of found.entries()) {
    if (entry.kind === "skipped") skips.push({ input: entry.input, reason: entry.reason });
    else if (isDelivery && entry.kind === "unreadable" && entry.isDamaged) damaged.push(entry);
    else if (trials.skipsCompanion(entry)) continue;
    else if (entry.kind === "file")
      detected.add(entry.file, detector.fileSources?.has(entry.file.display) ? "named" : entry.reached);
    else detected.addUnreadable(entry);
    const outcome = entry.kind === "file" ? detected.files.get(entry.file.key) : undefined;
    onFile?.(index + 1, outcome && "chosen" in outcome ? outcome : undefined);
    await yieldPeriodically();
  }
  detected.addNearby();
  detected.findJoinedParents();
  trials.choose(detected);
  trials.explainNamed(detected);
  takeSkips(detected, found, skips);
  // A corrupt archive fails a delivery, also where the damaged entry would have been skipped.
  for (const entry of damaged) detected.addUnreadable(entry);
  const scores = new Scores(detected, found, onWarning);
  const units = trials.withOtherLogs(groupUnits(detected.recognised(), skips, isDelivery));
  return { tasks: tasksOf(detected, units), skips: scores.withScores(skips, trials.companions()) };
}
