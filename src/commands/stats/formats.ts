import type { Stats } from "../../analysis/stats/report.js";
import { toJson } from "../../base/json.js";
import { statsCsv } from "./csv.js";

/** By the suffix of a report's file. */
export const STATS_FORMATS = {
  json: (stats: Stats): string[] => [`${toJson(stats)}\n`],
  csv: statsCsv,
};
