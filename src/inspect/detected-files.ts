// The files of a batch, each with its source or its refusal. Side files are claimed by their main files.

import { wordedCause } from "../base/errors.js";
import type { InputFile } from "../input/file.js";
import type { Found, Reached } from "../input/paths.js";
import { ScratchError } from "../input/scratch.js";
import type { SkipReason } from "../input/skips.js";
import { journalsOf } from "../input/snapshot.js";
import type { Candidate } from "../match/engine.js";
import type { Scored } from "../model/scored.js";
import type { Detection, Detector } from "./detector.js";
import type { Recognised } from "./members.js";
import { explained, otherThanLog } from "./not-a-log.js";
import { type Refusal, unreadable } from "./refusal.js";

export interface Refused {
  readonly input: string;
  readonly candidates: readonly Candidate[];
  readonly refusal: Refusal;
  readonly score?: Scored;
}

/** `is` says what it is instead of a log. */
export type Detected = (Recognised | (Refused & { readonly reached: Reached })) & { readonly is?: SkipReason };

/** A source that is forced takes any file, also one that has nothing of it. */
export const isStranger = (entry: Detected): boolean => "refusal" in entry || entry.chosen.score === 0;

export type Unreadable = Extract<Found, { kind: "unreadable" }>;

export class DetectedFiles {
  /** By key, in the order in which they were found. */
  readonly files = new Map<string, Detected>();
  /** The names of the databases. Their journals come and go while the agent runs. */
  readonly databases = new Set<string>();
  readonly #sideFiles = new Set<string>();

  constructor(readonly detector: Detector) {}

  add(file: InputFile, reached: Recognised["reached"]): void {
    const { key } = file;
    if (this.files.has(key) || this.#sideFiles.has(key)) return;
    const refuse = (refusal: Refusal, candidates: readonly Candidate[] = [], is?: SkipReason): void => {
      if (reached !== "nearby") this.files.set(key, { input: file.display, candidates, refusal, reached, is });
    };
    try {
      this.detector.detect(file, (detection) => {
        const container = detection.chosen ? detection.head.container : detection.refusal.shape?.container;
        const is = reached === "nearby" ? undefined : otherThanLog(file, detection);
        if (detection.chosen) this.#accept(detection, reached, is);
        else refuse(explained(detection.refusal, is), detection.candidates, is);
        if (container !== "sqlite") return;
        this.databases.add(file.display);
        if (!detection.chosen) this.#claim(journalsOf(file));
      });
    } catch (error) {
      if (error instanceof ScratchError) throw error;
      refuse(unreadable(wordedCause(error)));
    }
  }

  addUnreadable({ input, fault, reached }: Unreadable): void {
    this.files.set(input, { input, candidates: [], refusal: unreadable(fault), reached });
  }

  #accept(
    { chosen, head }: Extract<Detection, { head: unknown }>,
    reached: Recognised["reached"],
    is?: SkipReason,
  ): void {
    const { file, database, caveat } = head;
    const face = this.detector.face(chosen);
    const declared = (face.sideFiles?.(file) ?? []).filter((side) => side.key !== file.key);
    const sideFiles = [...(database ? journalsOf(file) : []), ...declared];
    this.files.set(file.key, { file, chosen, kinship: face.kinship?.(head) ?? {}, sideFiles, reached, caveat, is });
    // A file that is only nearby may turn out to be unrelated, so it does not claim its side files.
    if (reached !== "nearby") this.#claim(sideFiles);
  }

  addNearby(): void {
    for (const given of this.recognised().filter(({ reached }) => reached !== "listed")) {
      for (const file of this.detector.face(given.chosen).nearby?.(given.file) ?? []) this.add(file, "nearby");
    }
  }

  /** A head shows only the first session of a joined file, and a subagent may belong to a later one. */
  findJoinedParents(): void {
    const all = this.recognised();
    const missing = new Set(all.flatMap(({ kinship }) => kinship.parent ?? []));
    for (const { kinship } of all) missing.delete(kinship.id ?? "");
    if (missing.size === 0) return;
    for (const entry of all.filter(({ kinship }) => kinship.parent === undefined)) {
      const { file, chosen, kinship } = entry;
      const otherIds = this.detector
        .face(chosen)
        .joinedIds?.(file)
        .filter((id) => missing.has(id));
      if (otherIds?.length) this.files.set(file.key, { ...entry, kinship: { ...kinship, otherIds } });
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
