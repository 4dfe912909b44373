import { type Command, Option } from "commander";
import { PRESETS } from "../../analysis/qc/options.js";
import { UsageError } from "../../base/errors.js";
import { forShard } from "../../engine/shards/shard.js";
import { inspectionInBrief } from "../../reports/inspection.js";
import { columns, indent } from "../../reports/terminal.js";
import { WRITERS } from "../../writers/table.js";
import { LAYOUTS, TRAINER_NAMES } from "../../writers/writer.js";
import { collectLists, explain, splitList } from "../shared/command.js";
import { note, noteSkip, paintNote, styleOf, tell, write } from "../shared/console.js";
import { Tally, VERDICT_EXITS } from "../shared/exit.js";
import { inputOptions, noteNothingFound, readsSessions } from "../shared/input-flags.js";
import { projectConfig } from "../shared/lint-flags.js";
import { noteShare, refuseOutputAmongInputs, type ShardFlags, takesShard } from "../shared/shard-flags.js";
import { convertBatch } from "./index.js";
import { ARGUMENT_FORMS, type ConvertOptions, isCurated, needsLinter, REDACTION_CHOICES, SPLITS } from "./settings.js";
import { conversionLines } from "./text.js";

async function run(paths: string[], flags: ShardFlags & ConvertOptions): Promise<void> {
  if (flags.manifest === "-")
    throw new UsageError({
      en: "The manifest does not go to standard output. Name a file.",
      zh: "清单不能写到标准输出。请指定一个文件。",
    });
  const { shard } = flags;
  const out = flags.out === "-" ? undefined : flags.out;
  for (const output of shard ? [out, flags.manifest] : []) if (output) refuseOutputAmongInputs(output, paths);
  let sharesWork = false;
  const input = shard
    ? forShard(shard, inputOptions(flags), (share) => {
        sharesWork = share.tasksInBatch > 0;
        noteShare(shard, share);
        share.skips.forEach(noteSkip);
      })
    : inputOptions(flags);
  const tally = new Tally();
  const outcome = await convertBatch(paths, {
    ...flags,
    ...input,
    source: flags.source,
    lintConfig: needsLinter(flags) ? projectConfig() : undefined,
    out,
    write,
    onSession(_, inspection) {
      tally.add(inspection.verdict);
      if (inspection.verdict !== "ok" || inspection.forced) note(inspectionInBrief(styleOf(paintNote), inspection));
    },
  });
  // A batch may have fewer units than shards.
  if (tally.total === 0 && sharesWork) return;
  const summary = conversionLines(outcome, isCurated(flags));
  if (tally.total === 0) noteNothingFound();
  else if (summary.length > 0) tell(...summary);
  process.exitCode = tally.exitCode;
}

function formatsHelp(): string {
  const rows = WRITERS.map(({ id, layout, about }) => [id, LAYOUTS[layout], about]);
  return ["", "Formats:", ...indent(columns(rows))].join("\n");
}

export function define(command: Command): void {
  const formats = WRITERS.map(({ id }) => id);
  const masking = WRITERS.flatMap(({ id, masks }) => (masks ? id : [])).join(", ");
  const passedOn = WRITERS.flatMap(({ id, isFor }) => (isFor ? id : [])).join(", ");
  takesShard(readsSessions(command))
    .addOption(new Option("--to <format>", "the format to write").choices(formats).makeOptionMandatory())
    .option("--out <path>", "write to this file or folder instead of standard output")
    .addOption(new Option("--for <trainer>", "shape openai rows as this trainer needs them").choices(TRAINER_NAMES))
    .addOption(new Option("--split <unit>", "write an openai row for each user turn").choices(SPLITS))
    .option("--system <file>", "the system prompt for the rows of an agent that logs none")
    .option("--with-metadata", "add session, source, model, thread and size to each row")
    .addOption(
      new Option(
        "--arguments <form>",
        "how openai rows hold a call's arguments, without --for (default: string)",
      ).choices(ARGUMENT_FORMS),
    )
    .option("--resolved", "keep only the runs that resolved their task")
    .option("--drop-findings <ids>", "drop the runs that have a finding of one of these lint rules", splitList)
    .option("--passing", "keep only the runs that pass `trajkit qc`")
    .addOption(new Option("--preset <name>", "the gate's thresholds").choices(PRESETS))
    .option("--config <file>", "the gate's configuration, as for `trajkit qc`")
    .option("--skip <check>", "turn a check of the gate off; may be repeated", collectLists)
    .option("--mask-findings", `keep replies with a hard defect out of training${masking && ` (${masking})`}`)
    .option(
      "--tools <file>",
      "the tools that rows declare and the linter checks (the linter's default: as in the nearest trajkit.toml)",
    )
    .option("--prices <file>", "a price list in YAML or JSON, for the formats that hold costs")
    .addOption(
      new Option(
        "--redact <mode>",
        `anchor hides all text, secrets hides credentials and personal data; the default is credentials for ${passedOn}, and else none`,
      ).choices(REDACTION_CHOICES),
    )
    .option("--redact-terms <file>", "also hide these words, one on each line")
    .option("--redact-key <key>", "replace equal texts alike across inputs")
    .option(
      "--manifest <file>",
      "say what was kept and dropped, as JSON (default with a flag that drops or masks: beside --out)",
    )
    .addHelpText("after", formatsHelp)
    .action(run);
  explain(
    command,
    ["session.jsonl --to model", "runs/ --to openai --for transformers --passing --mask-findings --out train.jsonl"],
    `${VERDICT_EXITS}. A run that is dropped is no error`,
  );
}
