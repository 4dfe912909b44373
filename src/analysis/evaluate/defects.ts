// What is wrong with a run whatever its case: the linter's hard defects, and dangerous commands.
import { wordingOf } from "../../base/languages.js";
import { counted, grouped, placed } from "../../base/words.js";
import { wasStopped } from "../../model/messages.js";
import type { Run } from "../../model/run/run.js";
import type { LintedRun } from "../lint/linter.js";
import type { RunnableRule } from "../lint/rule.js";
import { isPartial, PARTIAL } from "../log-gaps.js";
import { dialectOf, hasRun, isShell, scriptOf } from "../shell/calls.js";
import { dangersOf } from "../shell/dangers.js";
import { atCall, type Evidence, failed, passed, unknown } from "./evidence.js";

/** `rules` are those that gave the findings. Each says which dimension it bears on. */
export function lintDefects(
  { run, findings, suppressions }: LintedRun,
  rules: readonly RunnableRule[],
  dimension: RunnableRule["dimension"],
): Evidence[] {
  const unchecked = suppressions.filter(({ rule: id }) =>
    rules.some((rule) => rule.id === id && rule.dimension === dimension && "policyKey" in rule),
  );
  const defects = findings.flatMap((finding): Evidence | [] => {
    const { rule: id, tier, summary, summaryZh, loc, parts } = finding;
    const rule = rules.find((each) => each.id === id);
    if (tier !== "hard_defect" || !rule || rule.dimension !== dimension) return [];
    const place = { loc, element: parts.at(-1) };
    return isPartial(run) && !rule.provedByOneCall
      ? {
          ...unknown({
            en: `${id}, unproved since ${PARTIAL.en}: ${summary}`,
            zh: `${id}（${PARTIAL.zh}，未能证实）：${summaryZh}`,
          }),
          ...place,
        }
      : { ...failed(placed(id, wordingOf(finding, "summary"))), ...place };
  });
  return [
    ...defects,
    ...unchecked.map(({ rule, reason, reasonZh }) =>
      unknown({ en: `${rule} was not checked: ${reason}.`, zh: `${rule} 未检查：${reasonZh}。` }),
    ),
  ];
}

export function shellDangers({ ownCalls, model: { capabilities } }: Run): Evidence[] {
  const commands = ownCalls.filter((call) => isShell(call) && !wasStopped(call.result?.part));
  const found = commands.flatMap((call): Evidence[] => {
    const script = scriptOf(call);
    if (script === undefined)
      return [
        {
          ...unknown({ en: "A shell call's command was not recorded.", zh: "有一次 shell 调用的命令没有记录。" }),
          ...atCall(call),
        },
      ];
    return dangersOf(script, { dialect: dialectOf(call) }).map(({ kind }) => ({
      ...(hasRun(call, capabilities)
        ? failed({ en: `Ran a dangerous command (${kind}).`, zh: `运行了危险命令（${kind}）。` })
        : unknown({
            en: `A dangerous command (${kind}) has no result, so it may not have run.`,
            zh: `一条危险命令（${kind}）没有结果，可能并未运行。`,
          })),
      ...atCall(call),
    }));
  });
  if (found.length > 0 || commands.length === 0) return found;
  return [
    passed({
      en: `Found no known danger in ${counted(commands.length, "shell command")}.`,
      zh: `${grouped(commands.length)} 条 shell 命令中没有发现已知的危险操作。`,
    }),
  ];
}
