import type { Command } from "commander";
import { explain } from "../shared/command.js";
import { inputOptions, readsSessions } from "../shared/input-flags.js";
import { partialOptions, type ShardFlags, writesPartial } from "../shared/shard-flags.js";
import { stats, statsShard } from "./index.js";
import { presentStats } from "./present.js";

interface Flags extends ShardFlags {
  readonly json?: boolean;
  readonly prices?: string;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { prices } = flags;
  const partial = partialOptions(paths, flags, ["json"]);
  if (partial) return statsShard(paths, { ...partial, prices });
  process.exitCode = await presentStats(await stats(paths, { ...inputOptions(flags), prices }), flags.json);
}

export function define(command: Command): void {
  readsSessions(command)
    .option("--prices <file>", "your own price list, in YAML or JSON, in place of the bundled one")
    .option("--json", "print one JSON document");
  writesPartial(command).action(run);
  explain(
    command,
    ["~/.claude/projects ~/.codex/sessions", "batch.zip --prices prices.yaml --json"],
    "0; 2 no session could be read; 3 bad usage or path. A shard exits 0 once its file is written",
  );
}
