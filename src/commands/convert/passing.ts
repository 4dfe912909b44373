// For --passing: drops the sessions that only the whole batch shows to fail, exactly as `qc` does.
import type { JudgedSession } from "../../analysis/qc/aggregation.js";
import type { QcConfig } from "../../analysis/qc/config.js";
import type { Place, SessionResult } from "../../analysis/qc/result.js";
import { type Paths, recordSkips } from "../../engine/options.js";
import type { JobOptions } from "../../engine/run-job.js";
import { judgeBatch } from "../qc/index.js";
import { settleBatch } from "../qc/settle.js";
import type { Output } from "./job.js";
import { failedChecks } from "./review.js";

interface Gated {
  readonly paths: Paths;
  readonly config: QcConfig;
  readonly options: JobOptions;
  readonly hidesPaths: boolean;
}

/** The job has listed the session's own failures, and redacted them. Those of the batch name other files. */
function withVerdict(output: Output, result: SessionResult, hidesPaths: boolean): Output {
  const { input, session, verdict, dropped = "failed", reasons, provenance, failedChecks: own = [] } = output.entry;
  if (result.passed || dropped !== "failed") return output;
  const added = failedChecks(result)
    .slice(own.length)
    .map((failed) => (hidesPaths ? { check: failed.check, findings: failed.findings } : failed));
  const entry = { input, session, verdict, kept: false, dropped, reasons, provenance };
  return { inspection: output.inspection, entry: { ...entry, failedChecks: [...own, ...added] } };
}

const keyOf = ({ input, session, loc }: Place): string => JSON.stringify([input, session, loc]);

/** A shard has to judge all of the batch, since a session's original may be in another. */
async function resultsOfWholeBatch({ paths, config, options }: Gated): Promise<Map<string, SessionResult>> {
  const { skipped, onSkip } = recordSkips({});
  const silent = { ...options, select: undefined, onSkip, onProgress: undefined, warn() {} };
  const sessions = judgeBatch(paths, { config, detail: "violations" }, silent);
  const results = new Map<string, SessionResult>();
  await settleBatch({ sessions, skipped, onSkip, config }, ({ result }) => results.set(keyOf(result), result));
  return results;
}

/** `outputs` are those of a job that has judged each session. */
export async function settlePassing(
  outputs: AsyncIterable<Output>,
  gated: Gated,
  onSession: (output: Output) => Promise<void>,
): Promise<void> {
  const { config, options, hidesPaths } = gated;
  const sessions = outputs as AsyncIterable<Output & JudgedSession>;
  const { skipped, onSkip } = recordSkips(options);
  if (!options.select) {
    await settleBatch({ sessions, skipped, onSkip, config }, (output) =>
      onSession(withVerdict(output, output.result, hidesPaths)),
    );
    return;
  }
  const results = await resultsOfWholeBatch(gated);
  for await (const output of sessions) {
    const result = results.get(keyOf(output.result));
    if (result) await onSession(withVerdict(output, result, hidesPaths));
  }
}
