import type { Command } from "commander";
import { toJson } from "../../base/json.js";
import { matchAll } from "../../batch/match-all.js";
import { matchLines } from "../../reports/detection.js";
import { explain } from "../command.js";
import { paint, print } from "../console.js";
import { Tally } from "../exit.js";
import { type InputFlags, inputOptions, noteNothingFound, takesInputs } from "../inputs.js";

async function run(paths: string[], flags: InputFlags & { readonly json?: boolean }): Promise<void> {
  const tally = new Tally();
  for await (const match of matchAll(paths, inputOptions(flags))) {
    tally.add(match.source === null ? "rejected" : "ok");
    await print(flags.json ? [toJson(match)] : matchLines(paint, match));
  }
  if (tally.total === 0) noteNothingFound();
  process.exitCode = tally.exitCode;
}

export function define(command: Command): void {
  takesInputs(command).option("--json", "print one JSON line for each input").action(run);
  explain(
    command,
    ["upload.jsonl", "logs/ --json"],
    "0 all recognised; 2 some refused, or nothing found; 3 bad usage or path",
  );
}
