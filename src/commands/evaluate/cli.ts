import type { Command } from "commander";
import { worstOf } from "../../analysis/evaluate/evidence.js";
import { explain } from "../shared/command.js";
import { note, paint, paintNote, print, write } from "../shared/console.js";
import { EXIT } from "../shared/exit.js";
import { type InputFlags, inputOptions, noteNothingFound, readsSessions } from "../shared/input-flags.js";
import { projectConfig } from "../shared/lint-flags.js";
import { openOutput } from "../shared/output.js";
import { evaluate } from "./index.js";
import { evaluationLines, evaluationSummary } from "./text.js";

interface Flags extends InputFlags {
  readonly case: string;
  readonly prices?: string;
  readonly tools?: string;
  readonly json?: boolean;
  readonly out?: string;
}

const FAILED = 1;

async function run(paths: string[], flags: Flags): Promise<void> {
  const files = { case: flags.case, prices: flags.prices, tools: flags.tools, lintConfig: projectConfig() };
  const json = flags.json || flags.out === "-";
  const file = flags.out === undefined || flags.out === "-" ? undefined : openOutput(flags.out, "export");
  const options = { ...inputOptions(flags), ...files, trace: json || file !== undefined };
  const counts = { pass: 0, fail: 0, unknown: 0, unread: 0 };
  // A closed pipe ends the run early, and what was not judged has not passed.
  process.exitCode = FAILED;
  for await (const evaluation of evaluate(paths, options)) {
    const { dimensions, trace } = evaluation;
    counts[dimensions ? worstOf(Object.values(dimensions)) : "unread"]++;
    if (trace) await file?.write(`${trace}\n`);
    if (!json) await print(evaluationLines(paint, evaluation));
    else if (trace) await write(`${trace}\n`);
    else note(evaluationLines(paintNote, evaluation));
  }
  const judged = counts.pass + counts.fail + counts.unknown;
  if (judged > 0) file?.commit();
  if (judged + counts.unread === 0) noteNothingFound();
  else if (!json) await print([evaluationSummary(counts)]);
  if (judged === 0 || counts.unread > 0) process.exitCode = EXIT.usage;
  else if (counts.fail === 0) process.exitCode = EXIT.ok;
}

export function define(command: Command): void {
  readsSessions(command)
    .requiredOption("--case <file>", "what the run should have done, in YAML or JSON")
    .option("--prices <file>", "your own price list")
    .option("--tools <file>", "a tools.json for the linter (default: the one in the nearest trajkit.toml)")
    .option("--json", "print one Agent Trace Schema document a line")
    .option("--out <file>", "write those documents to a file")
    .action(run);
  explain(
    command,
    ["run.jsonl --case case.yaml", "runs/ --case case.yaml --prices prices.yaml --out traces.jsonl"],
    "0 no dimension fails; 1 some fail; 3 bad usage, case or input, or nothing found",
  );
}
