import { type Command, Option } from "commander";
import { selectRules } from "../../analysis/lint/choices.js";
import { type CheckReport, TIERS } from "../../analysis/lint/report.js";
import type { RunnableRule, Tier } from "../../analysis/lint/rule.js";
import { RULES } from "../../analysis/lint/rules/table.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { escapeControls } from "../../reports/terminal.js";
import { explain, splitList } from "../shared/command.js";
import { note, noteWarning, paint, print } from "../shared/console.js";
import { onSuccess } from "../shared/ending.js";
import { noteNothingFound } from "../shared/input-flags.js";
import { say, userLanguage } from "../shared/language.js";
import { type LintFlags, lintsTraces, noteInput, traceOptions } from "../shared/lint-flags.js";
import { openOutput, writeWhole } from "../shared/output.js";
import { check } from "./index.js";
import { summaryLines } from "./summary.js";
import { sessionLines } from "./text.js";

interface ReportFormat {
  readonly flag: "json" | "sarif" | "junit" | "html";
  readonly about: string;
  render(report: CheckReport, rules: readonly RunnableRule[]): Promise<Iterable<string>>;
}

// biome-ignore format: one format a line
const FORMATS: readonly ReportFormat[] = [
  { flag: "json", about: "JSON", render: async (report) => (await import("./json.js")).lintJson(report) },
  { flag: "sarif", about: "SARIF 2.1.0", render: async (...args) => [(await import("./sarif.js")).sarifReport(...args, noteWarning)] },
  { flag: "junit", about: "JUnit XML", render: async (...args) => (await import("./junit.js")).lintJunit(...args, userLanguage()) },
  { flag: "html", about: "a web page", render: async (...args) => (await import("./html.js")).lintHtml(...args, userLanguage()) },
];

interface Flags extends LintFlags, Readonly<Partial<Record<ReportFormat["flag"], string>>> {
  readonly rules?: string[];
  readonly failOn?: Tier;
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly ratchet: boolean;
  readonly includeCandidates?: boolean;
  readonly quiet?: boolean;
}

async function show(report: CheckReport, rules: readonly RunnableRule[], { includeCandidates }: Flags): Promise<void> {
  const view = { paint, language: userLanguage(), rules, includeCandidates };
  for (const session of report.reports) {
    const lines = sessionLines(view, session);
    if (lines.length > 0) await print(lines);
  }
  await print(summaryLines(view, report));
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const asked = FORMATS.filter(({ flag }) => flags[flag] !== undefined);
  const outputs = asked.map(({ flag, render }) => ({
    render,
    output: openOutput(flags[flag], "report"),
  }));
  const saveBaseline = async (path: string, json: string): Promise<void> => {
    await writeWhole(openOutput(path, "baseline"), [json]);
    onSuccess(() =>
      note([escapeControls(say({ en: `Recorded the baseline in ${path}.`, zh: `已把基线记录到 ${path}。` }))]),
    );
  };
  const report = await check(paths, {
    ...flags,
    ...traceOptions(flags),
    // Commander sets it to true where the flag is absent, which must not overrule the configuration.
    ratchet: flags.ratchet && undefined,
    saveBaseline: flags.updateBaseline ? saveBaseline : undefined,
    context: flags.html !== undefined,
  });
  process.exitCode = report.exitCode;
  for (const unlinted of report.unlinted) noteInput(unlinted);
  if (report.reports.length + report.unlinted.length === 0) noteNothingFound();
  const rules = selectRules(report.rules, await loadPlugins(flags.plugin));
  for (const { output, render } of outputs) await writeWhole(output, await render(report, rules));
  const takesStdout = asked.some(({ flag }) => flags[flag] === "-");
  if (!flags.quiet && !takesStdout && report.reports.length > 0) await show(report, rules, flags);
}

export function define(command: Command): void {
  lintsTraces(command)
    .option(
      "--rules <ids>",
      `run only these, of ${RULES.map(({ id }) => id).join(",")} and those of plugins`,
      splitList,
    )
    .addOption(new Option("--fail-on <tier>", "also fail on findings of this tier or above").choices(TIERS))
    .option("--baseline <file>", "accept the findings that this file records, and fail only on new ones")
    .option("--update-baseline", "record what these inputs show now in the baseline")
    .option("--no-ratchet", "pass even where less is checked than in the baseline");
  for (const { flag, about } of FORMATS)
    command.option(`--${flag} <out>`, `write the report as ${about}; - is standard output`);
  command
    .option("--include-candidates", "show heuristic findings in the terminal too")
    .option("--quiet", "print no report")
    .action(run);
  explain(
    command,
    [
      "session.jsonl",
      "traces/ --tools tools.json --sarif lint.sarif",
      "traces/ --baseline baseline.json --update-baseline",
    ],
    "0 passed; 1 --fail-on or the ratchet was hit; 2 a hard defect; 3 bad usage, or an input that could not be linted",
  );
}
