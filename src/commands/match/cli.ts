import type { Command } from "commander";
import { toJson } from "../../base/json.js";
import { candidateLines, refusalLines } from "../../reports/detection.js";
import { escapeControls, forcedMark, indent, type Paint } from "../../reports/terminal.js";
import { explain } from "../shared/command.js";
import { paint, print } from "../shared/console.js";
import { Tally } from "../shared/exit.js";
import { type InputFlags, inputOptions, noteNothingFound, takesInputs } from "../shared/input-flags.js";
import { type Match, matchAll } from "./index.js";

function matchLines(paint: Paint, { input, source, face, forced, candidates, refusal }: Match): string[] {
  const name = paint("bold", escapeControls(input));
  if (refusal) {
    const details = refusalLines(paint, { ...refusal, candidates });
    return [`${paint("red", "○ refused")}  ${name}`, ...indent([escapeControls(refusal.reason.message), ...details])];
  }
  const mark = forced ? `  ${forcedMark(paint)}` : "";
  return [`${paint("green", `● ${source} ${face}`)}  ${name}${mark}`, ...indent(candidateLines(paint, candidates))];
}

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
