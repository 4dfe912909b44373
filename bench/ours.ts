// The floor, and trajkit's commands.
import { dirname, join } from "node:path";
import { sum } from "../src/base/collections.js";
import { asObject } from "../src/base/json.js";
import { type Contender, lintJob, type ReportedTotals } from "./contender.js";

const TRAJKIT = [process.execPath, join(import.meta.dirname, "../dist/cli.js")];

export const FLOOR: Contender = {
  id: "floor",
  prepare({ path }, format) {
    const [script, input] =
      format === "opencode"
        ? ["floor-rows.mjs", path]
        : ["floor-lines.mjs", path.endsWith(".jsonl") ? dirname(path) : path];
    const command = [process.execPath, join(import.meta.dirname, script), input];
    return { label: "Floor", timed: { command, readTotals: (stdout) => ({ records: Number(stdout) }) } };
  },
};

function inspectTotals(stdout: string): ReportedTotals {
  const sessions = stdout
    .trimEnd()
    .split("\n")
    .map((line) => asObject(JSON.parse(line)));
  const counts = sessions.map((session) => asObject(session.counts));
  const tokens = (key: string): number => sum(counts.map(({ usage }) => Number(asObject(usage)[key] ?? 0)));
  return {
    sessions: sessions.filter(({ verdict }) => verdict === "ok").length,
    toolCalls: sum(counts.map(({ toolCalls }) => Number(toolCalls))),
    inputTokens: tokens("inputTokens"),
    outputTokens: tokens("outputTokens"),
  };
}

function statsTotals(stdout: string): ReportedTotals {
  const { ok, toolCalls, inputTokens, outputTokens } = asObject(asObject(JSON.parse(stdout)).total);
  return { sessions: ok, toolCalls, inputTokens: inputTokens ?? 0, outputTokens: outputTokens ?? 0 };
}

/** A damaged session fails `parseable`. Failing another check is a result like any other. */
function qcTotals(stdout: string): ReportedTotals {
  const judged = stdout.split("\n").filter((line) => /^\S (pass|warn|fail) /.test(line));
  return { sessions: judged.filter((line) => !line.includes("parseable")).length };
}

function trajkitCommand(
  id: string,
  flag: string,
  readTotals: (stdout: string) => ReportedTotals,
  exitCodes?: number[],
): Contender {
  return {
    id,
    formats: ["claude-code", "opencode", "openai"],
    prepare: ({ path }) => ({
      label: `\`trajkit ${id} ${flag}\``,
      timed: { command: [...TRAJKIT, id, flag, path], exitCodes, readTotals },
    }),
  };
}

const check: Contender = {
  id: "check",
  prepare(load, format) {
    const reporting = lintJob(TRAJKIT, load);
    // TraceLint is too slow to run again for an audit, so beside it the report is part of the job.
    if (format === "native") return { label: "`trajkit check --quiet --json FILE`", timed: reporting };
    const command = [...TRAJKIT, "check", "--quiet", load.path];
    return {
      label: "`trajkit check --quiet`",
      timed: { ...reporting, command, readTotals: () => ({}) },
      audit: reporting,
    };
  },
};

export const COMMANDS: readonly Contender[] = [
  trajkitCommand("inspect", "--json", inspectTotals),
  trajkitCommand("stats", "--json", statsTotals),
  trajkitCommand("qc", "--quiet", qcTotals, [0, 1]),
  check,
];
