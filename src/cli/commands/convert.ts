import { type Command, Option } from "commander";
import { runJob } from "../../batch/run-job.js";
import { inspectionInBrief } from "../../reports/inspection.js";
import { explain } from "../command.js";
import { note, paintNote } from "../console.js";
import { Tally, VERDICT_EXITS } from "../exit.js";
import { type InputFlags, inputOptions, noteNothingFound, readsSessions } from "../inputs.js";
import { openOutput } from "../output.js";

async function run(paths: string[], flags: InputFlags & { readonly out?: string }): Promise<void> {
  const output = openOutput(flags.out, paths);
  const tally = new Tally();
  for await (const { inspection, chunks } of runJob(paths, "convert", undefined, inputOptions(flags))) {
    tally.add(inspection.verdict);
    if (inspection.verdict !== "ok" || inspection.forced) note(inspectionInBrief(paintNote, inspection));
    for (const chunk of chunks) await output.write(chunk);
  }
  if (tally.total === 0) noteNothingFound();
  if (tally.counts.ok + tally.counts.partial > 0) output.commit();
  process.exitCode = tally.exitCode;
}

export function define(command: Command): void {
  readsSessions(command)
    .addOption(new Option("--to <format>", "the format to write").choices(["model"]).makeOptionMandatory())
    .option("--out <path>", "write to this file instead of standard output")
    .action(run);
  explain(command, ["session.jsonl --to model", "logs/ --to model --out models.jsonl"], VERDICT_EXITS);
}
