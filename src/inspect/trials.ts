// A benchmark's trial is one run, in however many logs it was kept.

import { groupBy, sum } from "../base/collections.js";
import { sizeOf } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import { type Found, inputOf } from "../input/paths.js";
import { reasonOf, type Skip } from "../input/skips.js";
import { type Place, placesOf } from "../layouts/places.js";
import { THRESHOLD } from "../match/engine.js";
import type { Detected, DetectedFiles } from "./detected-files.js";
import type { Detector } from "./detector.js";
import { skipsOfOtherLog } from "./fullest-log.js";
import type { Member, Recognised, Unit } from "./members.js";
import { explained } from "./not-a-log.js";
import { refusalOf } from "./refusal.js";
import { groupUnits } from "./units.js";

/** A file in a place where the agent of a trial may have left its log. */
interface Candidate<Entry extends Detected = Detected> {
  readonly key: string;
  readonly input: string;
  readonly entry: Entry;
  readonly place: Place;
  readonly size: number;
}

type Log = Candidate<Recognised>;

/** A source that is forced takes any file. */
const isLog = (candidate: Candidate): candidate is Log =>
  "chosen" in candidate.entry && candidate.entry.chosen.score >= THRESHOLD;

/** The logs of one trial by their kind, the kind that holds most first. Files of one kind may be several sessions. */
function kindsOf(logs: readonly Log[], detector: Detector): Log[][] {
  const kindOf = ({ entry: { chosen }, place }: Log): string => {
    // Which generic format a list of messages is in depends on what was said, so those are one kind.
    const format = detector.source(chosen.source).generic ? "" : `${chosen.source}/${chosen.face}`;
    return `${place.rank} ${format}`;
  };
  const ranked = [...groupBy(logs, kindOf).values()].map((kind) => {
    const { entry, place } = kind[0] as Log;
    const drawbacks = [
      Number(kind.every((log) => log.entry.kinship.parent !== undefined)),
      // A stream lacks the prompt.
      Number(entry.chosen.face === "stream"),
      Number(detector.source(entry.chosen.source).generic === true),
      place.rank ?? 0,
      -sum(kind.map(({ size }) => size)),
    ];
    return { kind, drawbacks };
  });
  return ranked
    .sort((a, b) => a.drawbacks.map((each, at) => each - (b.drawbacks[at] ?? 0)).find((lead) => lead !== 0) ?? 0)
    .map(({ kind }) => kind);
}

/** Of files that no source knows, the one that stands for their trial. A larger file deeper down is mostly a cache. */
function likeliestLog(candidates: readonly Candidate[], mayBeEmpty: boolean): Candidate | undefined {
  const depthOf = ({ input }: Candidate): number => input.split("/").length;
  const filled = candidates.filter(({ size }) => size > 0);
  return (filled.length === 0 && mayBeEmpty ? [...candidates] : filled).sort(
    (a, b) => depthOf(a) - depthOf(b) || b.size - a.size,
  )[0];
}

/** Its refusal must not say that it is no log. */
function asUnreadLog(entry: Detected): Detected {
  if (!("refusal" in entry) || entry.is === undefined) return { ...entry, is: undefined };
  const message = {
    en: "No source can read this log, or any other of its trial.",
    zh: "这份日志以及同一次试验的其他日志，都没有来源能够读取。",
  };
  const nextStep = {
    en: "Run the agent so that it saves a log that `trajkit sources` lists, or write a plugin for this one.",
    zh: "请让智能体保存 `trajkit sources` 所列格式的日志，或为这种日志编写插件。",
  };
  return { ...entry, is: undefined, refusal: { ...entry.refusal, ...refusalOf("unrecognised", message, nextStep) } };
}

/** The trials among the files of a batch. A file that was named is never skipped. */
export class Trials {
  readonly #places = new Map<Found, Place>();
  readonly #named = new Map<Found, Place>();
  readonly #skips: Skip[];
  /** For each trial that has several kinds of log: the files of the best kind, and the logs of the others. */
  readonly #choices: { readonly best: readonly Recognised[]; readonly others: readonly Member[][] }[] = [];

  /** In a delivery, a trial whose logs are empty gets a refusal too. */
  constructor(
    found: readonly Found[],
    skips: Skip[],
    readonly isDelivery = false,
  ) {
    this.#skips = skips;
    for (const [entry, place] of placesOf(found))
      if (entry.kind !== "skipped") (entry.reached === "named" ? this.#named : this.#places).set(entry, place);
  }

  /** Skips a file of the harness, which need not be opened, and says whether it did. */
  skipsCompanion(entry: Found): boolean {
    const place = this.#places.get(entry);
    if (!place || place.trial !== undefined) return false;
    this.#skipAsCompanion(inputOf(entry), place);
    return true;
  }

  /** The files of the harnesses, named or not. */
  companions(): InputFile[] {
    return [...this.#places, ...this.#named].flatMap(([entry, { trial }]) =>
      entry.kind === "file" && trial === undefined ? entry.file : [],
    );
  }

  /** Has the refusal of a named file say that it is the harness's. */
  explainNamed({ files }: DetectedFiles): void {
    for (const [found, { layout, trial }] of this.#named) {
      if (found.kind !== "file" || trial !== undefined) continue;
      const entry = files.get(found.file.key);
      if (entry && "refusal" in entry)
        files.set(found.file.key, { ...entry, refusal: explained(entry.refusal, "companion", layout.name) });
    }
  }

  /** Leaves each trial its best kind of log, or else one refusal. */
  choose({ files, detector }: DetectedFiles): void {
    const candidates = [...this.#places].flatMap(([found, place]): Candidate[] => {
      const [key, size] = found.kind === "file" ? [found.file.key, sizeOf(found.file)] : [found.input, 0];
      const entry = files.get(key);
      return entry && place.trial !== undefined ? [{ key, input: inputOf(found), entry, place, size }] : [];
    });
    const withoutLog = new Set([...this.#places.values()].flatMap(({ trialFolder }) => trialFolder ?? []));
    for (const { trial, trialFolder = "" } of this.#named.values())
      if (trial !== undefined) withoutLog.delete(trialFolder);
    for (const trial of groupBy(candidates, ({ place }) => place.trial).values()) {
      const [best, ...others] = kindsOf(trial.filter(isLog), detector);
      const unread = best ? undefined : likeliestLog(trial, this.isDelivery);
      if (unread) files.set(unread.key, asUnreadLog(unread.entry));
      if (best ?? unread) withoutLog.delete(trial[0]?.place.trialFolder ?? "");
      for (const stranger of trial.filter((each) => !isLog(each) && each !== unread)) {
        files.delete(stranger.key);
        this.#skipAsCompanion(stranger.input, stranger.place);
      }
      for (const { key } of others.flat()) files.delete(key);
      const entriesOf = (logs: readonly Log[]): Recognised[] => logs.map(({ entry }) => entry);
      if (best && others.length > 0)
        this.#choices.push({
          best: entriesOf(best),
          others: others.map((kind) => groupUnits(entriesOf(kind), this.#skips).flat()),
        });
    }
    for (const input of withoutLog) this.#skips.push({ input, reason: reasonOf("noLog") });
  }

  /** A trial's one session gets the trial's other logs, in case it breaks off. Where that cannot be, they are skipped. */
  withOtherLogs(units: readonly Unit[]): readonly Unit[] {
    if (this.#choices.length === 0) return units;
    const alone = new Set(units.flatMap((unit) => (unit.length === 1 ? unit.map(({ file }) => file) : [])));
    const otherLogs = new Map<unknown, Member[]>();
    for (const { best, others } of this.#choices) {
      const mains = best.filter(({ kinship }) => kinship.parent === undefined);
      const { file } = (mains[0] ?? best[0]) as Recognised;
      const canStandIn = (kind: readonly Member[]): boolean =>
        mains.length === 1 && alone.has(file) && kind.length === 1;
      otherLogs.set(file, others.filter(canStandIn).flat());
      for (const log of others.filter((kind) => !canStandIn(kind)).flat())
        for (const skip of skipsOfOtherLog(log, file.display)) this.#skips.push(skip);
    }
    const withOthers = (root: Member): Member =>
      otherLogs.get(root.file)?.length ? { ...root, otherLogs: otherLogs.get(root.file) } : root;
    return units.map((unit) => unit.map(withOthers));
  }

  #skipAsCompanion(input: string, { layout }: Place): void {
    this.#skips.push({ input, reason: reasonOf("companion", layout.name) });
  }
}
