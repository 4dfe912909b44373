// Turns statistics into the terminal's text or JSON, and the exit code.
import { toJson } from "../base/json.js";
import { statsLines } from "../reports/stats.js";
import type { Stats } from "../stats/report.js";
import { note, paint, print } from "./console.js";
import { EXIT } from "./exit.js";
import { noteNothingFound } from "./inputs.js";

const NONE_READ =
  "No session could be read, and `trajkit inspect PATH` says why. The partial files of shards go to `trajkit merge`.";

/** Returns the exit code. */
export async function presentStats(stats: Stats, json = false): Promise<number> {
  if (json) await print([toJson(stats)]);
  else if (stats.total) await print(statsLines(paint, stats));
  if (stats.total && stats.total.ok + stats.total.partial > 0) return EXIT.ok;
  if (stats.total) note([NONE_READ]);
  else noteNothingFound();
  return EXIT.refused;
}
