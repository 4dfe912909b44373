// Turns statistics into the terminal's text, JSON or CSV, and the exit code.
import { type Command, Option } from "commander";
import type { Stats } from "../../analysis/stats/report.js";
import { toJson } from "../../base/json.js";
import { paint, print, tell, write } from "../shared/console.js";
import { EXIT } from "../shared/exit.js";
import { noteNothingFound } from "../shared/input-flags.js";
import { openReports } from "../shared/output.js";
import { statsLines } from "./text.js";

const NONE_READ = {
  en: "No session could be read, and `trajkit inspect PATH` says why. The partial files of shards go to `trajkit merge`.",
  zh: "读不到任何会话，`trajkit inspect PATH` 可以说明原因。分片结果文件请交给 `trajkit merge`。",
};

export interface FormatFlags {
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly report?: string[];
}

/** Returns the exit code. */
type Presenter = (stats: Stats) => Promise<number>;

export const FORMAT_FLAGS = ["json", "csv"] as const;

export function printsStats(command: Command): Command {
  return command
    .option("--json", "print one JSON document")
    .addOption(new Option("--csv", "print the rows of --by, or of the sources, as CSV").conflicts("json"));
}

/** Comes before the work, so that a wrong name costs no run. */
export async function openStats({ report = [], ...flags }: FormatFlags): Promise<Presenter> {
  const reports = report.length > 0 ? openReports(report, (await import("./formats.js")).STATS_FORMATS) : [];
  return async (stats) => {
    for (const save of reports) await save(stats);
    return printStats(stats, flags);
  };
}

async function printStats(stats: Stats, { json, csv }: FormatFlags): Promise<number> {
  if (json) await print([toJson(stats)]);
  else if (csv) await write((await import("./csv.js")).statsCsv(stats).join(""));
  else if (stats.total || stats.outcomes) await print(statsLines(paint, stats));
  if (stats.outcomes || (stats.total && stats.total.ok + stats.total.partial > 0)) return EXIT.ok;
  if (stats.total) tell(NONE_READ);
  else noteNothingFound();
  return EXIT.refused;
}
