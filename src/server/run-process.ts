// A child process that does one run of a job. Killing it stops any work, however long one file takes.
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { QcReport, SessionResult } from "../analysis/qc/result.js";
import type { Stats } from "../analysis/stats/report.js";
import { titlesFrom } from "../analysis/titles.js";
import { sum } from "../base/collections.js";
import type { Wording } from "../base/languages.js";
import { settleBatch } from "../commands/qc/settle.js";
import type { Progress } from "../engine/options.js";
import { runJob } from "../engine/run-job.js";
import { batchNameOf } from "../input/batch-name.js";
import { keepScratchIn } from "../input/scratch.js";
import type { Skip } from "../input/skips.js";
import { anchorScore, anchorSummary } from "./anchoring.js";
import {
  answerFile,
  MEASURES_FILE,
  QUALITY_FILE,
  SESSION_ANSWERS,
  SESSIONS_FILE,
  STATS_FILE,
  TITLES_FILE,
  writeAnswer,
} from "./answers.js";
import type { SessionRow } from "./api.js";
import { answerOrder } from "./child.js";
import { FigureTally } from "./figures.js";
import type { ChildMessage, RunOrder, RunResult } from "./run.js";
import { inputOptionsOf } from "./run-setup.js";
import { job } from "./session-job.js";
import { sessionKeys } from "./session-keys.js";
import { rowOf } from "./session-rows.js";

const PROGRESS_EVERY_MS = 50;

function progressReporter(): (progress: Progress) => void {
  let next = 0;
  return (progress) => {
    if (performance.now() < next) return;
    next = performance.now() + PROGRESS_EVERY_MS;
    process.send?.({ progress } satisfies ChildMessage);
  };
}

function numberAnswers(folder: string, draft: string, position: number): void {
  for (const kind of SESSION_ANSWERS) {
    const path = join(folder, answerFile(draft, kind));
    if (existsSync(path)) renameSync(path, join(folder, answerFile(position, kind)));
  }
}

const unusedSource = (input: string): Wording => ({
  en: `No session comes from ${input}, so the source forced on it has no effect.`,
  zh: `没有会话来自 ${input}，为它强制指定的来源没有生效。`,
});

async function run({ input, ...serving }: RunOrder): Promise<RunResult> {
  const { folder, settings, showsContent, anchorKey } = serving;
  const { config } = settings;
  keepScratchIn(folder);
  const skips: Skip[] = [];
  const warnings: Wording[] = [];
  const rows: SessionRow[] = [];
  const results: SessionResult[] = [];
  const openings: (readonly string[])[] = [];
  const figures = new FigureTally({ input, settings });
  const keyOf = sessionKeys();
  const options = {
    ...inputOptionsOf({ input, settings }),
    onProgress: progressReporter(),
    onSkip: (skip: Skip) => skips.push(skip),
    warn: (warning: Wording) => warnings.push(warning),
  };
  const sessions = figures.count(runJob(input.path, job, serving, options), skips);
  const summary = await settleBatch({ sessions, skipped: skips, onSkip: options.onSkip, config }, (session) => {
    const { row, result, draft } = session;
    numberAnswers(folder, draft, rows.length);
    rows.push(rowOf(keyOf(row.inspection), row, result));
    results.push(result);
    openings.push(session.opening);
  });
  const inputs = new Set([...rows.map(({ inspection }) => inspection), ...skips].map((each) => each.input));
  for (const name of settings.fileSources.keys()) if (!inputs.has(name)) warnings.push(unusedSource(name));
  const batch = showsContent ? summary : anchorSummary(summary, anchorKey);
  const shown = (skip: Skip): Skip => (showsContent ? skip : anchorScore(skip, anchorKey));
  const { stats, measures } = await figures.report({ onProgress: options.onProgress });
  const named = { ...batchNameOf(input.path), name: input.name };
  writeAnswer(join(folder, SESSIONS_FILE), rows);
  writeAnswer(join(folder, TITLES_FILE), titlesFrom(openings));
  writeAnswer(join(folder, STATS_FILE), { ...stats, skipped: stats.skipped?.map(shown) } satisfies Stats);
  writeAnswer(join(folder, MEASURES_FILE), measures);
  writeAnswer(join(folder, QUALITY_FILE), {
    ...named,
    config,
    results,
    batch,
    skipped: skips.map(shown),
  } satisfies QcReport);
  return {
    passes: new Map(rows.map(({ key, passed }) => [key, passed])),
    sessions: rows.length,
    passed: results.filter(({ passed }) => passed).length,
    lintFindings: sum(rows.map(({ lintFindings }) => lintFindings ?? 0)),
    skips: skips.map(shown),
    warnings: warnings.map(({ en }) => en),
    warningsZh: warnings.map(({ zh }) => zh),
  };
}

answerOrder(run);
