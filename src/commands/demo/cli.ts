import type { Command } from "commander";
import { CHECK_EXIT, conclude } from "../../analysis/lint/report.js";
import { RULES } from "../../analysis/lint/rules/table.js";
import { columns, indent } from "../../reports/terminal.js";
import { CAREFUL, CARELESS } from "../../scorecard/orders.js";
import { scorecard } from "../../scorecard/scorecard.js";
import { lintHtml } from "../check/html.js";
import { runsOption } from "../scorecard/flags.js";
import { scorecardLines } from "../scorecard/text.js";
import { explain } from "../shared/command.js";
import { note, paint, print } from "../shared/console.js";
import { onSuccess } from "../shared/ending.js";
import { openOutput, writeWhole } from "../shared/output.js";
import { checkExamples, type ExampleCheck } from "./examples.js";

function row({ rule, kind, passed, report }: ExampleCheck): string[] {
  const tiers = new Set(report.findings.map(({ tier }) => tier));
  const mark = passed ? paint("green", "[PASS]") : paint("red", "[FAIL]");
  return [
    mark,
    rule.id,
    `${kind} example`,
    [...tiers].join(", ") || "no finding",
    kind === "wrong" ? rule.title.en : "",
  ];
}

async function run({ html, runs }: { readonly html?: string; readonly runs: number }): Promise<void> {
  const checks = await checkExamples(RULES);
  const passed = checks.filter((check) => check.passed).length;
  if (passed < checks.length) process.exitCode = CHECK_EXIT.gate;
  await print([
    `validation: ${passed}/${checks.length} cases behaved as expected`,
    ...indent(columns(checks.map(row))),
  ]);
  for (const scenario of [CAREFUL, CARELESS])
    await print(["", ...scorecardLines(paint, await scorecard(scenario, { runs }))]);
  if (html === undefined) return;
  const wrong = checks.filter(({ kind }) => kind === "wrong").map(({ report }) => report);
  await writeWhole(openOutput(html, "report"), lintHtml(conclude(wrong, []), RULES));
  onSuccess(() => note([`Wrote ${html}.`]));
}

export function define(command: Command): void {
  command.option("--html <file>", "write the lint report of the wrong examples").addOption(runsOption(3)).action(run);
  explain(command, ["", "--html demo.html --runs 5"], "0; 1 a rule failed on its own example; 3 bad usage");
}
