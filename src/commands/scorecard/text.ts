import { counted, shortened } from "../../base/words.js";
import { columns, escapeControls, indent, type Paint } from "../../reports/terminal.js";
import type { Recovery, Scorecard } from "../../scorecard/scorecard.js";

const MODES = {
  correctness: "correctness recovery (the oracle judged each end state)",
  behavioral: "behavioral recovery (no oracle: the agent replied, and may have been wrong)",
} as const;

const listed = (problems: readonly string[]): string => escapeControls(shortened(problems.join("; "), 200));

function row(paint: Paint, { fault, recovered, total, rate, interval, identical, unexposed }: Recovery): string[] {
  const notes = [
    ...(identical ? ["identical runs"] : []),
    ...(unexposed > 0 ? [`${counted(unexposed, "run")} never met the fault`] : []),
  ];
  const measured =
    rate === null
      ? ["not measured", ""]
      : [
          paint(rate === 1 ? "green" : "red", `rate=${rate.toFixed(2)}`),
          `95% CI [${interval.map((bound) => bound.toFixed(2)).join(", ")}]`,
        ];
  return [fault, `${recovered}/${total}`, ...measured, notes.join("; ")];
}

export function scorecardLines(paint: Paint, { scenario, mode, seed, baseline, results }: Scorecard): string[] {
  const title = paint("bold", `recovery scorecard: ${escapeControls(scenario)}`);
  if (!baseline.ok)
    return [
      title,
      ...indent([
        `baseline: failed with no fault: ${listed(baseline.problems)}`,
        "Recovery was not measured. Make the scenario pass without faults first.",
      ]),
    ];
  const firstFailures = results.flatMap(({ fault, failures: [first] }) =>
    first ? [[fault, `seed ${first.seed}`, listed(first.problems)]] : [],
  );
  return [
    title,
    ...indent([
      `mode: ${MODES[mode]}`,
      `baseline: passed, seed ${seed}`,
      ...indent(
        columns(
          results.map((result) => row(paint, result)),
          [1],
        ),
      ),
      ...(firstFailures.length > 0 ? ["first failures:", ...indent(columns(firstFailures))] : []),
      ...(results.some(({ identical }) => identical)
        ? [paint("dim", "Identical runs are no more evidence than one run, so their interval is too narrow.")]
        : []),
    ]),
  ];
}
