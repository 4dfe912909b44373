import { type Command, Option } from "commander";
import { CHECK_EXIT } from "../../analysis/lint/report.js";
import { explain } from "../shared/command.js";
import { paint, print, tell } from "../shared/console.js";
import { noteNothingFound } from "../shared/input-flags.js";
import { invalidArgument } from "../shared/language.js";
import { type LintFlags, lintsTraces, noteInput, traceOptions } from "../shared/lint-flags.js";
import { openOutput, writeWhole } from "../shared/output.js";
import { diagnose, GROUPINGS } from "./index.js";
import { MEASURES, type Measure } from "./record-quality.js";
import { diagnosisJson, diagnosisLines } from "./report.js";

type Floors = ReadonlyMap<Measure, number>;

interface Flags extends LintFlags {
  readonly groupBy?: keyof typeof GROUPINGS;
  readonly failUnder?: Floors;
}

const MEASURE_LIST = Object.keys(MEASURES).join(", ");

function addFloor(text: string, floors: Floors = new Map()): Floors {
  const [, name = "", percent] = /^(\w+) ?= ?(\d+(?:\.\d+)?)%?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!Object.hasOwn(MEASURES, name))
    throw invalidArgument({
      en: `Give NAME=PERCENT, such as results=90. The names are ${MEASURE_LIST}.`,
      zh: `请写成 NAME=PERCENT，例如 results=90。可用的名称有 ${MEASURE_LIST}。`,
    });
  return new Map(floors).set(name as Measure, Number(percent));
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const output = flags.json === undefined ? undefined : openOutput(flags.json, "report");
  const diagnosis = await diagnose(paths, { ...flags, ...traceOptions(flags) });
  for (const unlinted of diagnosis.unlinted) noteInput(unlinted);
  if (diagnosis.sessions.length === 0) {
    noteNothingFound();
    process.exitCode = CHECK_EXIT.badInput;
    return;
  }
  const shortfalls = [...(flags.failUnder ?? [])].flatMap(([name, floor]) => {
    const { percent } = diagnosis.summary.shares[name];
    return percent !== null && percent < floor
      ? {
          en: `Failed: ${name} is ${percent}%, under ${floor}%.`,
          zh: `不通过：${name} 为 ${percent}%，低于 ${floor}%。`,
        }
      : [];
  });
  if (shortfalls.length > 0) process.exitCode = CHECK_EXIT.gate;
  if (output) await writeWhole(output, [diagnosisJson(diagnosis)]);
  if (flags.json !== "-") await print(diagnosisLines(paint, diagnosis));
  if (shortfalls.length > 0) tell(...shortfalls);
}

export function define(command: Command): void {
  lintsTraces(command)
    .addOption(new Option("--group-by <key>", "also measure each folder or model").choices(Object.keys(GROUPINGS)))
    .option("--json <out>", "write the measures as JSON; - is standard output")
    .option("--fail-under <name=percent>", `fail when a measure (${MEASURE_LIST}) is lower; may be repeated`, addFloor)
    .action(run);
  explain(
    command,
    ["traces/", "runs/ --group-by dir --fail-under results=90"],
    "0; 1 a measure is under --fail-under; 3 bad usage, or nothing could be read",
  );
}
