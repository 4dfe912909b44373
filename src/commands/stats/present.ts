// Turns statistics into the terminal's text or JSON, and the exit code.
import type { Stats } from "../../analysis/stats/report.js";
import { toJson } from "../../base/json.js";
import { note, paint, print } from "../shared/console.js";
import { EXIT } from "../shared/exit.js";
import { noteNothingFound } from "../shared/input-flags.js";
import { statsLines } from "./text.js";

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
