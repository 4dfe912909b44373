import type { Command } from "commander";
import { CHECK_EXIT, conclude } from "../../analysis/lint/report.js";
import { RULES } from "../../analysis/lint/rules/table.js";
import { TIER_WORDS } from "../../analysis/lint/tier-words.js";
import type { Wording } from "../../base/languages.js";
import { markup } from "../../base/markup.js";
import { withCode } from "../../reports/html-page.js";
import { columns, indent } from "../../reports/terminal.js";
import { scenariosIn } from "../../scorecard/orders.js";
import { scorecard } from "../../scorecard/scorecard.js";
import { lintHtml } from "../check/html.js";
import { runsOption } from "../scorecard/flags.js";
import { scorecardLines } from "../scorecard/text.js";
import { explain } from "../shared/command.js";
import { note, paint, print } from "../shared/console.js";
import { onSuccess } from "../shared/ending.js";
import { say, userLanguage } from "../shared/language.js";
import { openOutput, writeWhole } from "../shared/output.js";
import { checkExamples, type ExampleCheck } from "./examples.js";

const WORDS = {
  passed: { en: "[PASS]", zh: "[通过]" },
  failed: { en: "[FAIL]", zh: "[不通过]" },
  wrong: { en: "wrong example", zh: "错误示例" },
  right: { en: "right example", zh: "正确示例" },
  noFinding: { en: "no finding", zh: "没有问题" },
  heading: { en: "Demo: what each rule finds", zh: "演示：每条规则能发现什么" },
  planted: {
    en: "The faults on this page are planted. Each session is a made-up example that breaks one rule, and none is a run of yours. `trajkit check PATH --html FILE` writes this report for your own logs.",
    zh: "本页的问题都是故意植入的。每个会话都是为违反某一条规则而编写的示例，与你的轨迹无关。用 `trajkit check PATH --html FILE` 可以为自己的日志生成同样的报告。",
  },
} as const satisfies Record<string, Wording>;

function row({ rule, kind, passed, report }: ExampleCheck): string[] {
  const tiers = new Set(report.findings.map(({ tier }) => say({ en: tier, zh: TIER_WORDS[tier].name.zh })));
  const mark = passed ? paint("green", say(WORDS.passed)) : paint("red", say(WORDS.failed));
  return [
    mark,
    rule.id,
    say(WORDS[kind]),
    [...tiers].join(", ") || say(WORDS.noFinding),
    kind === "wrong" ? say(rule.title) : "",
  ];
}

async function run({ html, runs }: { readonly html?: string; readonly runs: number }): Promise<void> {
  const checks = await checkExamples(RULES);
  const passed = checks.filter((check) => check.passed).length;
  if (passed < checks.length) process.exitCode = CHECK_EXIT.gate;
  await print([
    say({
      en: `validation: ${passed}/${checks.length} cases behaved as expected`,
      zh: `自检：${passed}/${checks.length} 个示例符合预期`,
    }),
    ...indent(columns(checks.map(row))),
  ]);
  for (const scenario of scenariosIn(userLanguage()))
    await print(["", ...scorecardLines(paint, await scorecard(scenario, { runs }), userLanguage())]);
  if (html === undefined) return;
  const wrong = checks.filter(({ kind }) => kind === "wrong").map(({ report }) => report);
  const opening = markup`<h1>${say(WORDS.heading)}</h1>\n<p>${withCode(say(WORDS.planted))}</p>\n`;
  await writeWhole(openOutput(html, "report"), lintHtml(conclude(wrong, []), RULES, userLanguage(), opening));
  onSuccess(() => note([say({ en: `Wrote ${html}.`, zh: `已写入 ${html}。` })]));
}

export function define(command: Command): void {
  command.option("--html <file>", "write the lint report of the wrong examples").addOption(runsOption(3)).action(run);
  explain(command, ["", "--html demo.html --runs 5"], "0; 1 a rule failed on its own example; 3 bad usage");
}
