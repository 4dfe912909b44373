// Examines the records of a batch, and what keeps rules from running on them.

import { dirname, resolve, sep } from "node:path";
import { gapsOf, type RuleGap } from "../../analysis/lint/gaps.js";
import type { Unlinted } from "../../analysis/lint/report.js";
import { compareText, groupBy } from "../../base/collections.js";
import { type Paths, recordSkips } from "../../engine/options.js";
import { runJob } from "../../engine/run-job.js";
import type { Skip } from "../../input/skips.js";
import { setUpCheck, type TraceOptions } from "../check/options.js";
import { type Examined, job } from "./job.js";
import { type RecordSummary, summarise } from "./record-summary.js";

export interface Diagnosis {
  readonly sessions: readonly (Examined & { readonly group?: string })[];
  readonly unlinted: readonly Unlinted[];
  readonly skipped: readonly Skip[];
  readonly gaps: readonly RuleGap[];
  readonly summary: RecordSummary;
  readonly groups: ReadonlyMap<string, RecordSummary>;
}

/** Each input's first folder below the one that all of them share. */
function topFolders(sessions: readonly Examined[]): string[] {
  const folders = sessions.map(({ inspection }) => dirname(resolve(inspection.input)).split(sep));
  const [first = []] = folders;
  const parting = first.findIndex((name, depth) => folders.some((folder) => folder[depth] !== name));
  return folders.map((folder) => folder[parting < 0 ? first.length : parting] ?? ".");
}

export const GROUPINGS = {
  dir: topFolders,
  model: (sessions: readonly Examined[]): string[] =>
    sessions.map(({ record }) => record.model ?? "(no model recorded)"),
} as const;

/** A native subagent is a trace of its own, whose id is its parent's, a slash and a name. */
function creditSubagents(sessions: readonly Examined[]): Examined[] {
  const ids = sessions.flatMap(({ inspection: { session } }) => (session?.includes("/") ? session : []));
  const children = groupBy(ids, (id): string | null => id.slice(0, id.lastIndexOf("/")));
  return sessions.map(({ record, ...session }) => {
    const apart = children.get(session.inspection.session)?.length ?? 0;
    return { ...session, record: { ...record, subagent_runs: record.subagent_runs + apart } };
  });
}

export async function diagnose(
  paths: Paths,
  options: TraceOptions & { readonly groupBy?: keyof typeof GROUPINGS },
): Promise<Diagnosis> {
  const { batch, settings } = await setUpCheck(options);
  const [examined, unlinted]: [Examined[], Unlinted[]] = [[], []];
  const { skipped, onSkip } = recordSkips(options);
  for await (const output of runJob(paths, job, settings, { ...batch, onSkip })) {
    if ("unlinted" in output) unlinted.push(output.unlinted);
    else examined.push(output);
  }
  const names = options.groupBy ? GROUPINGS[options.groupBy](examined) : [];
  const sessions = creditSubagents(examined).map((session, index) => ({ ...session, group: names[index] }));
  const summaryOf = (some: readonly Examined[]): RecordSummary => summarise(some.map(({ record }) => record));
  const groups = [...groupBy(options.groupBy ? sessions : [], ({ group }) => group ?? "")].sort(([a], [b]) =>
    compareText(a, b),
  );
  return {
    sessions,
    unlinted,
    skipped,
    gaps: gapsOf(sessions),
    summary: summaryOf(sessions),
    groups: new Map(groups.map(([name, members]) => [name, summaryOf(members)])),
  };
}
