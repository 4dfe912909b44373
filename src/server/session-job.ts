// Inspects, lints and judges a session for the page. What is large goes to disk in the thread that read it.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { addActions } from "../analysis/actions/fields.js";
import { countCalls, countOwnCalls } from "../analysis/call-counts.js";
import { createLinter, type Linter } from "../analysis/lint/linter.js";
import { alarmsIn } from "../analysis/lint/report.js";
import type { JudgedSession } from "../analysis/qc/aggregation.js";
import type { SessionResult } from "../analysis/qc/result.js";
import { openingOf } from "../analysis/titles.js";
import { getOrCreate } from "../base/collections.js";
import { job as qcJob } from "../commands/qc/job.js";
import type { Job } from "../engine/job.js";
import type { InputFile } from "../input/file.js";
import { withLines } from "../input/pointer-line.js";
import { Detector } from "../inspect/detector.js";
import type { Candidate } from "../match/engine.js";
import type { Model } from "../model/document.js";
import { Run } from "../model/run/run.js";
import { maskModel } from "../privacy/masking.js";
import { SOURCES } from "../sources/table.js";
import { anchorLint, anchorModel, anchorResult, anchorScore } from "./anchoring.js";
import { answerFile, writeAnswer } from "./answers.js";
import type { ModelDetail, Transcript } from "./api.js";
import { figuresOf, type SessionFigures } from "./figures-job.js";
import { lintSettingsOf, type Settings } from "./run-setup.js";
import { costOf, type RowFacts, startOf } from "./session-rows.js";
import { transcriptOf } from "./transcript.js";

export interface ServeSettings {
  readonly settings: Settings;
  /** Where the answers are written. */
  readonly folder: string;
  readonly anchorKey: string;
  readonly showsContent: boolean;
}

interface ServedSession extends JudgedSession {
  readonly row: RowFacts;
  readonly opening: readonly string[];
  readonly figures: SessionFigures;
  /** Its answers lie under this name, since a thread does not know a session's place in the batch. */
  readonly draft: string;
}

/** A file with many sessions is scored once. */
function candidateFinder(): (file: InputFile) => readonly Candidate[] {
  const detector = new Detector(SOURCES);
  const known = new WeakMap<InputFile, readonly Candidate[]>();
  return (file) => getOrCreate(known, file, () => detector.candidatesFor(file));
}

function shownFindings(linted: ReturnType<Linter>, file?: InputFile): Transcript["lint"] {
  const alarms = "unlinted" in linted ? [] : alarmsIn(linted.findings);
  const findings = file ? withLines(alarms, file) : alarms;
  return findings.map(({ findingType, evidence, possibleFalsePositive, step, ...shown }) => shown);
}

export const job: Job<ServeSettings, ServedSession> = {
  name: "serve",
  fingerprint: true,
  isDelivery: () => true,
  async prepare({ settings, folder, anchorKey, showsContent }, plugins) {
    const judge = await qcJob.prepare({ config: settings.config, detail: "everything" }, plugins);
    const linter = createLinter(lintSettingsOf(settings), plugins);
    const candidatesOf = candidateFinder();
    function writeTranscript(
      draft: string,
      model: Model,
      anchored: Model,
      lint: Transcript["lint"],
      result: SessionResult,
    ): void {
      const callCounts = countCalls(new Run(model).liveThreads);
      const transcript = showsContent
        ? transcriptOf(maskModel(model), lint, result, callCounts)
        : transcriptOf(anchored, anchorLint(lint, anchorKey), result, callCounts);
      writeAnswer(join(folder, answerFile(draft, "transcript")), transcript);
    }
    return (reading, file, place) => {
      const { model } = reading;
      const inspection = showsContent ? reading.inspection : anchorScore(reading.inspection, anchorKey);
      const judged = judge(reading, file);
      const result = showsContent ? judged.result : anchorResult(judged.result, anchorKey);
      const linted = linter(reading);
      const lint = shownFindings(linted, file);
      const candidates = inspection.refusal?.candidates ?? (file ? candidatesOf(file) : []);
      // Before the text is hidden, since they are worked out from it.
      if (model) addActions(model);
      const anchored = model && anchorModel(model, anchorKey);
      const draft = randomUUID();
      writeAnswer(join(folder, answerFile(draft, "model")), {
        inspection,
        candidates,
        model: anchored,
        callCounts: model && countOwnCalls(new Run(model).threads),
      } satisfies ModelDetail);
      if (model && anchored) writeTranscript(draft, model, anchored, lint, result);
      const figures = figuresOf(reading, linted, place);
      return {
        result,
        facts: judged.facts,
        row: {
          inspection,
          ...(model && { place, startedAt: startOf(model) }),
          lintFindings: "unlinted" in linted ? null : lint.length,
          cost: costOf(figures.totals),
        },
        opening: model && showsContent ? openingOf(model) : [],
        figures,
        draft,
      };
    };
  },
};
