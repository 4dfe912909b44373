// A program under benchmark, and the check of its output against what the generator wrote.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { asArray, asObject } from "../src/base/json.js";
import type { Format, Load, Totals } from "./loads/load.js";
import type { Invocation } from "./measure.js";

/** Totals as a program reports them. Their types are unknown until they are checked. */
export type ReportedTotals = { readonly [Key in keyof Totals]?: unknown };

export interface Job extends Invocation {
  /** Reads the totals from what the command printed, or wrote in its folder. */
  readonly readTotals: (stdout: string, home: string) => ReportedTotals;
}

export interface ContenderJobs {
  readonly label: string;
  readonly timed: Job;
  /** For a command that prints too little to be checked. It runs once, untimed, in the HOME of the first timed run. */
  readonly audit?: Job;
}

export interface Contender {
  readonly id: string;
  /** All formats, unless given. */
  readonly formats?: readonly Format[];
  /** Installs what it needs, and throws if it cannot. */
  readonly prepare: (load: Load, format: Format) => ContenderJobs;
}

export function verify(reported: ReportedTotals, totals: Totals): void {
  for (const [key, value] of Object.entries(reported)) {
    const written = totals[key as keyof Totals];
    if (value !== written) throw new Error(`${key}: it reports ${value}, and the load has ${written}`);
  }
}

/** `check` with a JSON report. trajkit and TraceLint take the same arguments, and write the same report. */
export function lintJob(program: string[], { path, toolsFile, totals }: Load): Job {
  const tools = toolsFile ? ["--tools", toolsFile] : [];
  return {
    command: [...program, "check", path, ...tools, "--quiet", "--json", "report.json"],
    exitCodes: [totals.defects ? 2 : 0],
    readTotals(_, home) {
      const reports = asArray(asObject(JSON.parse(readFileSync(join(home, "report.json"), "utf8"))).reports);
      const findings = reports.flatMap((report) => asArray(asObject(report).findings));
      const defects = findings.filter((finding) => asObject(finding).tier === "hard_defect");
      return { sessions: reports.length, defects: defects.length };
    },
  };
}
