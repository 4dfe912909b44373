import type { Command } from "commander";
import { toJson } from "../../base/json.js";
import type { Inspection } from "../../inspect/reading.js";
import { inspectionInBrief, inspectionInFull, tallyLine } from "../../reports/inspection.js";
import { explain } from "../shared/command.js";
import { paint, print, styleOf } from "../shared/console.js";
import { Tally, VERDICT_EXITS } from "../shared/exit.js";
import { type InputFlags, inputOptions, noteNothingFound, readsSessions } from "../shared/input-flags.js";
import { inspect } from "./index.js";

interface Flags extends InputFlags {
  readonly json?: boolean;
  readonly full?: boolean;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const tally = new Tally();
  const show = (inspection: Inspection, sharesFile: boolean): Promise<void> =>
    print(
      flags.full
        ? [...inspectionInFull(styleOf(paint), inspection), ""]
        : inspectionInBrief(styleOf(paint), inspection, sharesFile),
    );
  // Each is held back until the next shows whether its file has others. A session that is the only one is shown in full.
  let held: Inspection | undefined;
  let followsInFile = false;
  for await (const inspection of inspect(paths, inputOptions(flags))) {
    tally.add(inspection.verdict);
    if (flags.json) await print([toJson(inspection)]);
    else {
      const isSameFile = held?.input === inspection.input;
      if (held) await show(held, followsInFile || isSameFile);
      [held, followsInFile] = [inspection, isSameFile];
    }
  }
  if (tally.total === 0) noteNothingFound();
  else if (held && tally.total === 1) await print(inspectionInFull(styleOf(paint), held));
  else if (held) {
    await show(held, followsInFile);
    await print([...(flags.full ? [] : [""]), tallyLine(styleOf(paint), tally.counts)]);
  }
  process.exitCode = tally.exitCode;
}

export function define(command: Command): void {
  readsSessions(command)
    .option("--json", "print one JSON line for each session; it holds no message text")
    .option("--full", "show counts and grades for every session of a batch")
    .action(run);
  explain(command, ["session.jsonl", "~/.claude/projects --json", "- --source codex < rollout.jsonl"], VERDICT_EXITS);
}
