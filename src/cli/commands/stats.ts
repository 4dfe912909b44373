import type { Command } from "commander";
import { toJson } from "../../base/json.js";
import { gatherStats } from "../../batch/stats.js";
import { loadPrices } from "../../prices/load.js";
import { statsLines } from "../../reports/stats.js";
import { explain } from "../command.js";
import { paint, print } from "../console.js";
import { EXIT } from "../exit.js";
import { type InputFlags, inputOptions, noteNothingFound, readsSessions } from "../inputs.js";

async function run(
  paths: string[],
  flags: InputFlags & { readonly json?: boolean; readonly prices?: string },
): Promise<void> {
  const prices = flags.prices === undefined ? undefined : loadPrices(flags.prices);
  const stats = await gatherStats(paths, { ...inputOptions(flags), prices });
  if (flags.json) await print([toJson(stats)]);
  else if (stats.total) await print(statsLines(paint, stats));
  if (stats.total && stats.total.ok + stats.total.partial > 0) return;
  noteNothingFound();
  process.exitCode = EXIT.refused;
}

export function define(command: Command): void {
  readsSessions(command)
    .option("--prices <file>", "your own price list, in YAML or JSON, in place of the bundled one")
    .option("--json", "print one JSON document")
    .action(run);
  explain(
    command,
    ["~/.claude/projects ~/.codex/sessions", "batch.zip --prices prices.yaml --json"],
    "0; 2 no session could be read; 3 bad usage or path",
  );
}
