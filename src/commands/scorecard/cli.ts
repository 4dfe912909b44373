import { Console } from "node:console";
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type Command, Option } from "commander";
import { UsageError, wordedCause } from "../../base/errors.js";
import { toJson } from "../../base/json.js";
import { wordedSentence } from "../../base/words.js";
import { FAULTS } from "../../scorecard/faults.js";
import { CAREFUL, CARELESS } from "../../scorecard/orders.js";
import { assertScenario, type Scenario } from "../../scorecard/scenario.js";
import { DEFAULTS, type Scorecard, type ScorecardOptions, scorecard } from "../../scorecard/scorecard.js";
import { explain, splitList } from "../shared/command.js";
import { paint, print } from "../shared/console.js";
import { EXIT } from "../shared/exit.js";
import { userLanguage } from "../shared/language.js";
import { parseInteger, runsOption } from "./flags.js";
import { scorecardLines } from "./text.js";

interface Flags extends ScorecardOptions {
  readonly demo?: boolean;
  readonly buggy?: boolean;
  readonly scenario?: string;
  readonly json?: boolean;
}

/** How long a scenario's timers and sockets may outlive the report. */
const GRACE_MS = 200;

async function load(path: string): Promise<Scenario> {
  // What the scenario logs must not mix with the report.
  globalThis.console = new Console(process.stderr);
  try {
    if (statSync(path).isDirectory()) throw new Error("it is a folder");
    const { default: scenario }: { default?: unknown } = await import(pathToFileURL(path).href);
    assertScenario(scenario);
    return scenario;
  } catch (error) {
    const { en, zh } = wordedCause(error);
    throw new UsageError(wordedSentence({ en: `Cannot load ${path}: ${en}`, zh: `无法加载 ${path}：${zh}` }));
  }
}

async function measure(flags: Flags): Promise<Scorecard> {
  if (flags.scenario !== undefined) return scorecard(await load(flags.scenario), flags);
  if (flags.demo || flags.buggy) return scorecard(flags.buggy ? CARELESS : CAREFUL, flags);
  throw new UsageError({
    en: "Give --demo for the built-in agent, or --scenario FILE.mjs for your own.",
    zh: "请用 --demo 运行内置的智能体，或用 --scenario FILE.mjs 运行你自己的。",
  });
}

async function run(flags: Flags): Promise<void> {
  try {
    const card = await measure(flags);
    await print(flags.json ? [toJson(card)] : scorecardLines(paint, card, userLanguage()));
    if (!card.baseline.ok) process.exitCode = EXIT.usage;
  } finally {
    process.stdout.write("", () => setTimeout(() => process.exit(), GRACE_MS).unref());
  }
}

export function define(command: Command): void {
  command
    .option("--demo", "run the built-in agent that cancels an order")
    .option("--buggy", "run its careless twin instead")
    .addOption(
      new Option("--scenario <file>", "run the agent, tools and oracle that this module exports").conflicts([
        "demo",
        "buggy",
      ]),
    )
    .option(
      "--faults <names>",
      `any of ${Object.keys(FAULTS).join(", ")} (default: ${DEFAULTS.faults.join()})`,
      splitList,
    )
    .addOption(runsOption(DEFAULTS.runs))
    .option("--seed <n>", "the seed of the first run", parseInteger, DEFAULTS.seed)
    .option("--target <tool>", "inject only into this tool's first call, and not into every tool's")
    .option("--max-calls <n>", "fail a run that makes more calls", parseInteger, DEFAULTS.maxCalls)
    .option("--timeout-ms <n>", "fail a run that takes longer", parseInteger, DEFAULTS.timeoutMs)
    .option("--json", "print one JSON document")
    .action(run);
  explain(
    command,
    ["--demo --faults timeout,error,rate_limit --runs 5", "--demo --buggy", "--scenario booking.mjs --runs 20 --json"],
    "0 measured, whatever the rates; 3 bad usage or scenario, or a failed baseline",
  );
}
