import type { Command } from "commander";
import { toJson } from "../../base/json.js";
import { wordingOf } from "../../base/languages.js";
import { candidateLines, detectionLines } from "../../reports/detection.js";
import { escapeControls, forcedMark, indent, type Style } from "../../reports/terminal.js";
import { explain } from "../shared/command.js";
import { paint, print, styleOf } from "../shared/console.js";
import { Tally } from "../shared/exit.js";
import { type InputFlags, inputOptions, noteNothingFound, takesInputs } from "../shared/input-flags.js";
import { say } from "../shared/language.js";
import { type Match, matchAll } from "./index.js";

function matchLines(style: Style, { input, source, face, forced, candidates, refusal }: Match): string[] {
  const { paint, language } = style;
  const name = paint("bold", escapeControls(input));
  if (refusal) {
    const details = detectionLines(style, { ...refusal, candidates });
    const why = [wordingOf(refusal.reason, "message"), wordingOf(refusal, "nextStep")].map(say).map(escapeControls);
    return [`${paint("red", say({ en: "○ refused", zh: "○ 拒绝" }))}  ${name}`, ...indent([...why, ...details])];
  }
  const mark = forced ? `  ${forcedMark(paint, language)}` : "";
  return [`${paint("green", `● ${source} ${face}`)}  ${name}${mark}`, ...indent(candidateLines(style, candidates))];
}

async function run(paths: string[], flags: InputFlags & { readonly json?: boolean }): Promise<void> {
  const tally = new Tally();
  for await (const match of matchAll(paths, inputOptions(flags))) {
    tally.add(match.source === null ? "rejected" : "ok");
    await print(flags.json ? [toJson(match)] : matchLines(styleOf(paint), match));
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
