import type { Command } from "commander";
import { toStats } from "../../analysis/stats/report.js";
import { addUp } from "../../analysis/stats/totals.js";
import { UsageError } from "../../base/errors.js";
import { type Merged, mergePartials } from "../../engine/shards/merge.js";
import { Scratch } from "../../input/scratch.js";
import { openOutputs, present, REPORT_FLAGS, type ReportFlags, writesReports } from "../qc/present.js";
import { explain } from "../shared/command.js";
import { noteSkip } from "../shared/console.js";
import { presentStats } from "../stats/present.js";
import { compacted } from "./compact.js";

interface Flags extends ReportFlags {
  readonly json?: boolean;
}

async function presentMerged(merged: Merged, paths: readonly string[], flags: Flags): Promise<number> {
  if (merged.kind === "qc") {
    if (flags.json) throw new UsageError("These files are from qc, which has no --json. Use --report FILE.json.");
    const sessions = flags.report ? compacted(merged.outputs) : merged.outputs;
    return present(sessions, merged.settings, await openOutputs(flags, paths));
  }
  const idle = REPORT_FLAGS.find((flag) => flags[flag] !== undefined);
  if (idle) throw new UsageError(`These files are from stats, which has no --${idle}. Leave it out.`);
  const { outputs, settings, ruleVersion } = merged;
  const stats = toStats(await addUp(outputs), settings.source !== undefined, settings.pricing);
  return presentStats({ ...stats, ruleVersion }, flags.json);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const scratch = new Scratch();
  try {
    process.exitCode = await presentMerged(await mergePartials(paths, scratch, noteSkip), paths, flags);
  } finally {
    scratch.remove();
  }
}

export function define(command: Command): void {
  command.argument("<partial...>", "the files that the shards wrote with --partial, or a folder or zip of them");
  writesReports(command.optionsGroup("Options for the shards of qc:"))
    .optionsGroup("Options for the shards of stats:")
    .option("--json", "print one JSON document")
    .action(run);
  explain(
    command,
    ["qc-parts/ --quiet --report report.html", "stats-1.jsonl stats-2.jsonl --json"],
    "as `qc` or `stats` over the whole batch; 3 bad usage, or the files are not all the shards of one run",
  );
}
