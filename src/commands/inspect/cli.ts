import type { Command } from "commander";
import { toJson } from "../../base/json.js";
import type { Inspection } from "../../inspect/reading.js";
import { inspectionInBrief, inspectionInFull, tallyLine } from "../../reports/inspection.js";
import { explain } from "../shared/command.js";
import { paint, print } from "../shared/console.js";
import { Tally, VERDICT_EXITS } from "../shared/exit.js";
import { type InputFlags, inputOptions, noteNothingFound, readsSessions } from "../shared/input-flags.js";
import { inspect } from "./index.js";

interface Flags extends InputFlags {
  readonly json?: boolean;
  readonly full?: boolean;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const tally = new Tally();
  const show = (inspection: Inspection): Promise<void> =>
    print(flags.full ? [...inspectionInFull(paint, inspection), ""] : inspectionInBrief(paint, inspection));
  // The first is held back, since a session that turns out to be the only one is shown in full.
  let first: Inspection | undefined;
  for await (const inspection of inspect(paths, inputOptions(flags))) {
    tally.add(inspection.verdict);
    if (flags.json) await print([toJson(inspection)]);
    else if (tally.total === 1) first = inspection;
    else {
      if (first) await show(first);
      first = undefined;
      await show(inspection);
    }
  }
  if (tally.total === 0) noteNothingFound();
  else if (first) await print(inspectionInFull(paint, first));
  else if (!flags.json) await print([...(flags.full ? [] : [""]), tallyLine(paint, tally.counts)]);
  process.exitCode = tally.exitCode;
}

export function define(command: Command): void {
  readsSessions(command)
    .option("--json", "print one JSON line for each session; it holds no message text")
    .option("--full", "show counts and grades for every session of a batch")
    .action(run);
  explain(command, ["session.jsonl", "~/.claude/projects --json", "- --source codex < rollout.jsonl"], VERDICT_EXITS);
}
