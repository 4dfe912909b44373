import type { Language, Wording } from "../../base/languages.js";
import { counted, shortened } from "../../base/words.js";
import { columns, escapeControls, indent, type Paint } from "../../reports/terminal.js";
import type { Recovery, Scorecard } from "../../scorecard/scorecard.js";

const MODES = {
  correctness: {
    en: "mode: correctness recovery (the oracle judged each end state)",
    zh: "模式：正确性恢复（由判定函数评判每次的最终状态）",
  },
  behavioral: {
    en: "mode: behavioral recovery (no oracle: the agent replied, and may have been wrong)",
    zh: "模式：行为恢复（没有判定函数：智能体作了回复，但未必正确）",
  },
} as const;

const listed = (problems: readonly string[], language: Language): string =>
  escapeControls(shortened(problems.join({ en: "; ", zh: "；" }[language]), 200));

function row(
  paint: Paint,
  { fault, recovered, total, rate, interval, identical, unexposed }: Recovery,
  language: Language,
): string[] {
  const say = (wording: Wording): string => wording[language];
  const notes = [
    ...(identical ? [say({ en: "identical runs", zh: "各次运行完全相同" })] : []),
    ...(unexposed > 0
      ? [say({ en: `${counted(unexposed, "run")} never met the fault`, zh: `${unexposed} 次运行没有遇到该故障` })]
      : []),
  ];
  const measured =
    rate === null
      ? [say({ en: "not measured", zh: "未测量" }), ""]
      : [
          paint(rate === 1 ? "green" : "red", `${say({ en: "rate", zh: "恢复率" })}=${rate.toFixed(2)}`),
          `95% ${say({ en: "CI", zh: "置信区间" })} [${interval.map((bound) => bound.toFixed(2)).join(", ")}]`,
        ];
  return [fault, `${recovered}/${total}`, ...measured, notes.join("; ")];
}

export function scorecardLines(
  paint: Paint,
  { scenario, mode, seed, baseline, results }: Scorecard,
  language: Language,
): string[] {
  const say = (wording: Wording): string => wording[language];
  const title = paint(
    "bold",
    say({ en: `recovery scorecard: ${escapeControls(scenario)}`, zh: `故障恢复评分：${escapeControls(scenario)}` }),
  );
  if (!baseline.ok)
    return [
      title,
      ...indent([
        say({
          en: `baseline: failed with no fault: ${listed(baseline.problems, "en")}`,
          zh: `基线：没有故障时也未通过：${listed(baseline.problems, "zh")}`,
        }),
        say({
          en: "Recovery was not measured. Make the scenario pass without faults first.",
          zh: "未测量恢复率。请先让场景在没有故障时通过。",
        }),
      ]),
    ];
  const firstFailures = results.flatMap(({ fault, failures: [first] }) =>
    first
      ? [[fault, say({ en: `seed ${first.seed}`, zh: `种子 ${first.seed}` }), listed(first.problems, language)]]
      : [],
  );
  return [
    title,
    ...indent([
      MODES[mode][language],
      say({ en: `baseline: passed, seed ${seed}`, zh: `基线：通过，种子 ${seed}` }),
      ...indent(
        columns(
          results.map((result) => row(paint, result, language)),
          [1],
        ),
      ),
      ...(firstFailures.length > 0
        ? [say({ en: "first failures:", zh: "首次失败：" }), ...indent(columns(firstFailures))]
        : []),
      ...(results.some(({ identical }) => identical)
        ? [
            paint(
              "dim",
              say({
                en: "Identical runs are no more evidence than one run, so their interval is too narrow.",
                zh: "完全相同的多次运行并不比一次运行更有说服力，因此其置信区间偏窄。",
              }),
            ),
          ]
        : []),
    ]),
  ];
}
