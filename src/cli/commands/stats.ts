import type { Command } from "commander";
import { toJson } from "../../base/json.js";
import { gatherStats } from "../../batch/stats.js";
import { statsLines } from "../../reports/stats.js";
import { explain } from "../command.js";
import { paint, print } from "../console.js";
import { EXIT } from "../exit.js";
import { type InputFlags, inputOptions, noteNothingFound, readsSessions } from "../inputs.js";

async function run(paths: string[], flags: InputFlags & { readonly json?: boolean }): Promise<void> {
  const stats = await gatherStats(paths, inputOptions(flags));
  if (flags.json) await print([toJson(stats)]);
  else if (stats.total) await print(statsLines(paint, stats));
  if (stats.total && stats.total.ok + stats.total.partial > 0) return;
  noteNothingFound();
  process.exitCode = EXIT.refused;
}

export function define(command: Command): void {
  readsSessions(command).option("--json", "print one JSON document").action(run);
  explain(
    command,
    ["~/.claude/projects ~/.codex/sessions", "batch.zip --json"],
    "0; 2 no session could be read; 3 bad usage or path",
  );
}
