// Decides, from their heads alone, what becomes of each file that was found.

import { causeOf } from "../base/errors.js";
import { yieldPeriodically } from "../base/pause.js";
import type { InputFile } from "../input/file.js";
import type { Found } from "../input/paths.js";
import { ScratchError } from "../input/scratch.js";
import { journalsOf } from "../input/snapshot.js";
import type { Candidate } from "../match/engine.js";
import { type Detection, type Detector, type Refusal, unreadable } from "./detector.js";
import { groupUnits, type Recognised, type Unit } from "./units.js";

export interface Skip {
  readonly input: string;
  readonly reason: string;
}

export interface Refused {
  readonly input: string;
  readonly candidates: readonly Candidate[];
  readonly refusal: Refusal;
}

export type Task = { readonly unit: Unit } | { readonly refused: Refused };

export interface Plan {
  /** In the order of their first files. */
  readonly tasks: readonly Task[];
  readonly skips: readonly Skip[];
}

class DetectedFiles {
  /** By key, in the order in which they were found. */
  readonly files = new Map<string, Recognised | (Refused & { readonly named: boolean })>();
  readonly #sideFiles = new Set<string>();

  constructor(readonly detector: Detector) {}

  add(file: InputFile, reached: Recognised["reached"]): void {
    const { key } = file;
    if (this.files.has(key) || this.#sideFiles.has(key)) return;
    const refuse = (refusal: Refusal, candidates: readonly Candidate[] = []): void => {
      if (reached !== "nearby")
        this.files.set(key, { input: file.display, candidates, refusal, named: reached === "named" });
    };
    try {
      this.detector.detect(file, (detection) => {
        if (detection.chosen) this.#accept(detection, reached);
        else refuse(detection.refusal, detection.candidates);
        if (!detection.chosen && detection.refusal.shape?.container === "sqlite") this.#claim(journalsOf(file));
      });
    } catch (error) {
      if (error instanceof ScratchError) throw error;
      refuse(unreadable(causeOf(error)));
    }
  }

  #accept({ chosen, head }: Extract<Detection, { head: unknown }>, reached: Recognised["reached"]): void {
    const { file, database, caveat } = head;
    const face = this.detector.face(chosen);
    const declared = (face.sideFiles?.(file) ?? []).filter((side) => side.key !== file.key);
    const sideFiles = [...(database ? journalsOf(file) : []), ...declared];
    this.files.set(file.key, { file, chosen, kinship: face.kinship?.(head) ?? {}, sideFiles, reached, caveat });
    // A file that is only nearby may turn out to be unrelated, so it does not claim its side files.
    if (reached !== "nearby") this.#claim(sideFiles);
  }

  addNearby(): void {
    for (const named of this.recognised().filter(({ reached }) => reached === "named")) {
      for (const file of this.detector.face(named.chosen).nearby?.(named.file) ?? []) this.add(file, "nearby");
    }
  }

  recognised(): Recognised[] {
    return [...this.files.values()].filter((entry) => "chosen" in entry);
  }

  #claim(sideFiles: readonly InputFile[]): void {
    for (const { key } of sideFiles) {
      this.#sideFiles.add(key);
      this.files.delete(key);
    }
  }
}

function toPlan(detected: DetectedFiles, skips: Skip[]): Plan {
  const recognised = detected.recognised();
  const sources = [...new Set(recognised.map(({ chosen }) => chosen.source))].map((id) => detected.detector.source(id));
  const unitsByFile = new Map(
    groupUnits(recognised).flatMap((unit) => unit.map(({ file }) => [file.key, unit] as const)),
  );
  const planned = new Set<Unit>();
  const tasks: Task[] = [];
  for (const [key, entry] of detected.files) {
    if ("refusal" in entry) {
      const { named, ...refused } = entry;
      const owner = named
        ? undefined
        : sources.find(({ companions }) => companions?.some((path) => path.test(`/${entry.input}`)));
      if (owner) skips.push({ input: entry.input, reason: `it is a companion file of ${owner.name}, not a session` });
      else tasks.push({ refused });
      continue;
    }
    const unit = unitsByFile.get(key);
    if (unit && !planned.has(unit)) {
      planned.add(unit);
      tasks.push({ unit });
    }
  }
  return { tasks, skips };
}

/** `onFile` is told how many of the entries have been looked at, and of the last if it was recognised. */
export async function makePlan(
  found: readonly Found[],
  detector: Detector,
  onFile?: (done: number, recognised?: Recognised) => void,
): Promise<Plan> {
  const detected = new DetectedFiles(detector);
  const skips: Skip[] = [];
  for (const [index, entry] of found.entries()) {
    if (entry.kind === "file") detected.add(entry.file, entry.named ? "named" : "listed");
    else if (entry.kind === "skipped") skips.push({ input: entry.input, reason: entry.reason });
    else
      detected.files.set(entry.input, {
        input: entry.input,
        candidates: [],
        refusal: unreadable(entry.reason),
        named: true,
      });
    const outcome = entry.kind === "file" ? detected.files.get(entry.file.key) : undefined;
    onFile?.(index + 1, outcome && "chosen" in outcome ? outcome : undefined);
    await yieldPeriodically();
  }
  detected.addNearby();
  return toPlan(detected, skips);
}
