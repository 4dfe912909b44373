// A child process that does one run of a job. Killing it stops any work, however long one file takes.
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { QcReport, SessionResult } from "../analysis/qc/result.js";
import { sum } from "../base/collections.js";
import { wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { settleBatch } from "../commands/qc/settle.js";
import type { Progress } from "../engine/options.js";
import { runJob } from "../engine/run-job.js";
import { keepScratchIn } from "../input/scratch.js";
import type { Skip } from "../input/skips.js";
import { anchorSummary } from "./anchoring.js";
import { answerFile, QUALITY_FILE, SESSION_ANSWERS, SESSIONS_FILE, writeAnswer } from "./answers.js";
import type { SessionRow } from "./api.js";
import type { RunMessage, RunOrder, RunResult } from "./run.js";
import { inputOptionsOf } from "./run-setup.js";
import { job } from "./session-job.js";
import { sessionKeys } from "./session-keys.js";

const PROGRESS_EVERY_MS = 50;

function progressReporter(): (progress: Progress) => void {
  let next = 0;
  return (progress) => {
    if (performance.now() < next) return;
    next = performance.now() + PROGRESS_EVERY_MS;
    process.send?.({ progress } satisfies RunMessage);
  };
}

function numberAnswers(folder: string, draft: string, position: number): void {
  for (const kind of SESSION_ANSWERS) {
    const path = join(folder, answerFile(draft, kind));
    if (existsSync(path)) renameSync(path, join(folder, answerFile(position, kind)));
  }
}

async function run({ input, ...serving }: RunOrder): Promise<RunResult> {
  const { folder, settings, showsContent, anchorKey } = serving;
  const { config } = settings;
  keepScratchIn(folder);
  const skips: Skip[] = [];
  const warnings: Wording[] = [];
  const rows: SessionRow[] = [];
  const results: SessionResult[] = [];
  const keyOf = sessionKeys();
  const options = {
    ...inputOptionsOf({ input, settings }),
    onProgress: progressReporter(),
    onSkip: (skip: Skip) => skips.push(skip),
    warn: (warning: Wording) => warnings.push(warning),
  };
  const sessions = runJob(input.path, job, serving, options);
  const summary = await settleBatch({ sessions, skipped: skips, onSkip: options.onSkip, config }, ({ row, result, draft }) => {
    numberAnswers(folder, draft, rows.length);
    rows.push({ key: keyOf(row.inspection), ...row, passed: result.passed });
    results.push(result);
  });
  const batch = showsContent ? summary : anchorSummary(summary, anchorKey);
  writeAnswer(join(folder, SESSIONS_FILE), rows);
  writeAnswer(join(folder, QUALITY_FILE), { config, results, batch, skipped: skips } satisfies QcReport);
  return {
    sessions: rows.length,
    passed: results.filter(({ passed }) => passed).length,
    lintFindings: sum(rows.map(({ lintFindings }) => lintFindings)),
    skips,
    warnings: warnings.map(({ en }) => en),
    warningsZh: warnings.map(({ zh }) => zh),
  };
}

process.on("disconnect", () => process.exit());
process.once("message", async (order: RunOrder) => {
  const end = await run(order).catch((error: unknown) => ({ error: wordedCause(error) }));
  process.send?.({ end } satisfies RunMessage, () => process.exit());
});
