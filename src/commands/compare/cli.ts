import { type Command, Option } from "commander";
import type { Comparison, Gate } from "../../analysis/compare/report.js";
import { UsageError } from "../../base/errors.js";
import { toJson } from "../../base/json.js";
import { grouped } from "../../base/words.js";
import { collect, explain } from "../shared/command.js";
import { note, paint, paintNote, print, tell } from "../shared/console.js";
import { EXIT } from "../shared/exit.js";
import { type InputFlags, inputOptions, readsSessions } from "../shared/input-flags.js";
import { invalidArgument, userLanguage } from "../shared/language.js";
import { projectConfig } from "../shared/lint-flags.js";
import { openOutput, openReports, writeWhole } from "../shared/output.js";
import { comparisonHtml } from "./html.js";
import { type CompareOptions, compare, GATES } from "./index.js";
import { comparisonLines, gateLine } from "./text.js";
import { sidesOf } from "./words.js";

type Passed = Pick<CompareOptions, "outcomesA" | "outcomesB" | "prices" | "tools" | "config" | "failOn">;

interface Flags extends InputFlags, Passed {
  readonly json?: boolean;
  readonly html?: string;
  readonly report?: string[];
}

/** By the suffix of a report's file. */
const FORMATS = {
  html: (comparison: Comparison): Iterable<string> => comparisonHtml(comparison, userLanguage()),
  json: (comparison: Comparison): string[] => [`${toJson(comparison)}\n`],
};

const GATE_EXITS: Readonly<Record<Gate["result"], number>> = { passed: EXIT.ok, failed: 1, undecided: EXIT.refused };

/** Otherwise the second file would silently stand for both sides. */
function onlyOnce(path: string, earlier: string | undefined): string {
  if (earlier !== undefined)
    throw invalidArgument({
      en: "For a file each, give --outcomes-a and --outcomes-b.",
      zh: "如需各用一个文件，请指定 --outcomes-a 和 --outcomes-b。",
    });
  return path;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const [a, b, ...more] = paths;
  if (a === undefined || b === undefined || more.length > 0)
    throw new UsageError({
      en: `Give two paths, A and B, and not ${grouped(paths.length)}. Put a pattern in quotes, so that it stays one.`,
      zh: `请提供 A 和 B 两个路径，而不是 ${grouped(paths.length)} 个。通配符请加引号，以免被展开成多个。`,
    });
  const { outcomesA, outcomesB, prices, tools, failOn, json, html } = flags;
  if (json && html === "-")
    throw new UsageError({
      en: "--json and --html - both write to standard output. Name a file.",
      zh: "--json 和 --html - 都会写到标准输出。请指定一个文件。",
    });
  const reports = openReports(flags.report ?? [], FORMATS);
  const page = html === undefined ? undefined : openOutput(html, "report");
  const config = flags.config ?? projectConfig();
  const comparison = await compare(a, b, {
    ...inputOptions(flags),
    outcomesA,
    outcomesB,
    prices,
    tools,
    config,
    failOn,
  });

  const { gate } = comparison;
  const empty = sidesOf(comparison).filter(({ side }) => side.runs === side.withoutLog && !side.outcomes);
  process.exitCode = empty.length > 0 ? EXIT.refused : GATE_EXITS[gate?.result ?? "passed"];
  for (const save of reports) await save(comparison);
  if (page) await writeWhole(page, FORMATS.html(comparison));
  if (json) await print([toJson(comparison)]);
  for (const { name } of empty)
    tell({
      en: `No run could be read in ${name}. \`trajkit inspect PATH\` says why.`,
      zh: `${name} 中读不到任何轨迹。\`trajkit inspect PATH\` 可以说明原因。`,
    });
  if (empty.length > 0) return;
  if (!json && html !== "-") await print(comparisonLines(paint, comparison));
  else if (gate && gate.result !== "passed") note([gateLine(paintNote, gate)]);
}

export function define(command: Command): void {
  readsSessions(command)
    .usage("[options] <A> <B>")
    .option("--outcomes-a <file>", "the outcomes of A alone, for a file that goes by task")
    .option("--outcomes-b <file>", "the outcomes of B alone")
    .option("--prices <file>", "your own price list, in YAML or JSON")
    .option("--tools <file>", "a tools.json for the linter")
    .option("--config <file>", "the linter's settings (default: the nearest trajkit.toml)")
    .addOption(new Option("--fail-on <what>", "fail if B resolves significantly less than A (p < 0.05)").choices(GATES))
    .option("--json", "print one JSON document")
    .option("--html <out>", "write the report as a web page; - is standard output")
    .option("--report <file>", "also write the report to a .html or .json file; may be repeated", collect)
    .action(run);
  command.options.find(({ long }) => long === "--outcomes")?.argParser(onlyOnce);
  explain(
    command,
    [
      "jobs/baseline jobs/candidate",
      "before/ after/ --outcomes-a before.csv --outcomes-b after.csv --html compare.html",
      "main/ branch/ --fail-on regression",
    ],
    "0 compared; 1 a regression, with --fail-on; 2 a side has no run, or --fail-on cannot judge; 3 bad usage or path",
  );
}
