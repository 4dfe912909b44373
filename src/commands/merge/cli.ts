import type { Command } from "commander";
import { aggregate } from "../../analysis/aggregation.js";
import type { JudgedSession } from "../../analysis/qc/aggregation.js";
import { BATCH_CHECKS } from "../../analysis/qc/checks/table.js";
import { type QcSetup, withLaterChecksOff } from "../../analysis/qc/config.js";
import { STATISTICS } from "../../analysis/stats/aggregation.js";
import type { Totals } from "../../analysis/stats/totals.js";
import { UsageError } from "../../base/errors.js";
import { lookUp } from "../../base/json.js";
import { recordSkips } from "../../engine/options.js";
import { type Merged, mergePartials } from "../../engine/shards/merge.js";
import { Scratch } from "../../input/scratch.js";
import { openOutputs, present, REPORT_FLAGS, type ReportFlags, writesReports } from "../qc/present.js";
import { explain } from "../shared/command.js";
import { noteSkip, noteWarning } from "../shared/console.js";
import type { StatsHeader } from "../stats/index.js";
import { FORMAT_FLAGS, type FormatFlags, openStats, printsStats } from "../stats/present.js";

interface Flags extends ReportFlags, FormatFlags {}

/** Presents the merged facts as their command does, and returns the exit code. */
type Presenter = (merged: Merged, skips: ReturnType<typeof recordSkips>, flags: Flags) => Promise<number>;

/** By the command that wrote the files. Their checksums have shown that the settings and facts are that command's. */
const PRESENTERS: Readonly<Record<string, Presenter>> = {
  async qc({ settings, name, roots, outputs }, skips, flags) {
    const unused = FORMAT_FLAGS.find((flag) => flags[flag]);
    if (unused)
      throw new UsageError({
        en: `These files are from qc, which has no --${unused}. Use --report FILE.${unused}.`,
        zh: `这些文件来自 qc，而 qc 没有 --${unused}。请使用 --report FILE.${unused}。`,
      });
    const sessions = outputs as AsyncIterable<JudgedSession>;
    const setup = withLaterChecksOff(settings as QcSetup, BATCH_CHECKS);
    return present({ name, roots, sessions, ...skips }, setup, await openOutputs(flags, { name, roots }));
  },
  async stats({ settings, outputs, ruleVersion }, { skipped }, flags) {
    const unused = REPORT_FLAGS.find((flag) => flag !== "report" && flags[flag] !== undefined);
    if (unused)
      throw new UsageError({
        en: `These files are from stats, which has no --${unused}. Leave it out.`,
        zh: `这些文件来自 stats，而 stats 没有 --${unused}。请去掉它。`,
      });
    const presentStats = await openStats(flags);
    const { source, pricing, grouping } = settings as StatsHeader;
    const sum = STATISTICS.start({ pricing, grouping, forced: source !== undefined });
    const sums = await aggregate(sum, outputs as AsyncIterable<Totals>, skipped);
    return presentStats({ ...sums, ruleVersion });
  },
};

async function run(paths: string[], flags: Flags): Promise<void> {
  const scratch = new Scratch();
  try {
    const skips = recordSkips({ onSkip: noteSkip });
    const merged = await mergePartials(paths, scratch, skips.onSkip, noteWarning);
    const presenter = lookUp(PRESENTERS, merged.kind);
    if (!presenter)
      throw new UsageError({
        en: `Cannot merge the files of ${merged.kind}. Upgrade trajkit.`,
        zh: `无法合并 ${merged.kind} 的文件。请升级 trajkit。`,
      });
    process.exitCode = await presenter(merged, skips, flags);
  } finally {
    scratch.remove();
  }
}

export function define(command: Command): void {
  command.argument("<partial...>", "the files that the shards wrote with --partial, or a folder or archive of them");
  writesReports(command.optionsGroup("Options for the shards of qc:"));
  printsStats(command.optionsGroup("Options for the shards of stats, which take --report too:")).action(run);
  explain(
    command,
    ["qc-parts/ --quiet --report report.html", "stats-1.jsonl stats-2.jsonl --json"],
    "as `qc` or `stats` over the whole batch; 3 bad usage, or the files are not all the shards of one run",
  );
}
