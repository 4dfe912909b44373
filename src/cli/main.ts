#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { errorCode, UsageError, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { VERSION } from "../base/version.js";
import { hasDeferred, runDeferred } from "../commands/shared/ending.js";
import { EXIT, unwritable } from "../commands/shared/exit.js";
import { chooseLanguage, languageOption, say } from "../commands/shared/language.js";
import { escapeControls } from "../reports/terminal.js";
import { commanderFault } from "./commander-faults.js";
import { expandHomeInFlags } from "./home-in-flags.js";
import { stopOnSignals } from "./signals.js";
import { COMMANDS } from "./table.js";

const args = process.argv.slice(2);
const [first, second] = args;
const asked = COMMANDS.find(({ name }) => name === (first === "help" ? second : first));
const usageExit = asked?.usageExit ?? EXIT.usage;

const SEE_HELP: Wording = { en: "Add --help to see the usage.", zh: "加上 --help 可以查看用法。" };

async function makeProgram(): Promise<Command> {
  const program = new Command("trajkit")
    .description("Recognises the logs of AI agents, converts them to one model, and says how far that can be trusted.")
    .version(VERSION)
    .exitOverride()
    .hook("preAction", (_, command) => expandHomeInFlags(command))
    .configureOutput({ outputError: (fault, write) => write(`${say(commanderFault(fault))}${say(SEE_HELP)}\n`) })
    .addHelpText("after", "\nStart with: trajkit inspect PATH");
  for (const entry of COMMANDS) {
    const command = program.command(entry.name).description(entry.summary);
    // Only the command that was asked for is loaded, which keeps the start quick.
    if (entry === asked) (await entry.load()).define(command.addOption(languageOption()));
  }
  return program;
}

function fail(message: Wording): number {
  process.stderr.write(`trajkit: ${say(message).split("\n").map(escapeControls).join("\n")}\n`);
  return usageExit;
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : usageExit;
  if (error instanceof UsageError) return fail(error.wording);
  const { en, zh } = wordedCause(error);
  return fail({ en: `Stopped by an unexpected error: ${en}`, zh: `因意外错误而停止：${zh}` });
}

chooseLanguage(args);
stopOnSignals();
// A closed pipe means that the reader, such as `head`, has enough. A run that ends before its result has not passed.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") process.exit(fail(unwritable(error)));
  if (!hasDeferred()) process.exit(process.exitCode ?? EXIT.pipeClosed);
});
// Messages that nobody can read are no reason to stop.
process.stderr.on("error", () => undefined);

try {
  const program = await makeProgram();
  if (first === undefined) program.outputHelp();
  else await program.parseAsync();
  await runDeferred();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
