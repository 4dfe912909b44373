#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { causeOf, errorCode, UsageError } from "../base/errors.js";
import { VERSION } from "../base/version.js";
import { inert } from "../reports/terminal.js";
import { EXIT } from "./exit.js";
import { COMMANDS } from "./table.js";
import { tuneEngine } from "./tune-engine.js";

const [first, second] = process.argv.slice(2);
const asked = COMMANDS.find(({ name }) => name === (first === "help" ? second : first));
const usageExit = asked?.usageExit ?? EXIT.usage;

async function makeProgram(): Promise<Command> {
  const program = new Command("trajkit")
    .description("Recognises the logs of AI agents, converts them to one model, and says how far that can be trusted.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError("Add --help to see the usage.")
    .addHelpText("after", "\nStart with: trajkit inspect PATH");
  for (const entry of COMMANDS) {
    const command = program.command(entry.name).description(entry.summary);
    // Only the command that was asked for is loaded, which keeps the start quick.
    if (entry === asked) (await entry.load()).define(command);
  }
  return program;
}

function fail(message: string): number {
  process.stderr.write(`trajkit: ${message.split("\n").map(inert).join("\n")}\n`);
  return usageExit;
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : usageExit;
  return fail(error instanceof UsageError ? error.message : `Stopped by an unexpected error: ${causeOf(error)}`);
}

// Leaving through `process.exit` runs the handlers that remove temporary files.
process.on("SIGINT", () => process.exit(EXIT.interrupted));
process.on("SIGTERM", () => process.exit(EXIT.interrupted));
// A closed pipe is the reader's way of saying that it has enough.
process.stdout.on("error", (error) =>
  process.exit(errorCode(error) === "EPIPE" ? undefined : fail(`Cannot write the output: ${causeOf(error)}.`)),
);

try {
  const program = await makeProgram();
  tuneEngine();
  if (first === undefined) program.outputHelp();
  else await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
