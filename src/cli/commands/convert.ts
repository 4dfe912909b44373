import { type Command, Option } from "commander";
import { readAll } from "../../batch/read-all.js";
import { inspectionInBrief } from "../../reports/inspection.js";
import { modelJson } from "../../writers/model.js";
import { explain } from "../command.js";
import { note, paintNote } from "../console.js";
import { Tally, VERDICT_EXITS } from "../exit.js";
import { type InputFlags, inputOptions, noteNothingFound, takesInputs } from "../inputs.js";
import { openOutput } from "../output.js";

async function run(paths: string[], flags: InputFlags & { readonly out?: string }): Promise<void> {
  const output = openOutput(flags.out, paths);
  const tally = new Tally();
  for await (const { inspection, model } of readAll(paths, { ...inputOptions(flags), fingerprint: true })) {
    tally.add(inspection.verdict);
    if (inspection.verdict !== "ok" || inspection.forced) note(inspectionInBrief(paintNote, inspection));
    if (model) for (const piece of modelJson(model)) await output.write(piece);
  }
  if (tally.total === 0) noteNothingFound();
  if (tally.counts.ok + tally.counts.partial > 0) output.commit();
  process.exitCode = tally.exitCode;
}

export function define(command: Command): void {
  takesInputs(command)
    .addOption(new Option("--to <format>", "the format to write").choices(["model"]).makeOptionMandatory())
    .option("--out <path>", "write to this file instead of standard output")
    .action(run);
  explain(command, ["session.jsonl --to model", "logs/ --to model --out models.jsonl"], VERDICT_EXITS);
}
