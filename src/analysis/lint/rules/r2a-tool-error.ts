import type { Wording } from "../../../base/languages.js";
import { verbatim } from "../../../base/languages.js";
import { joined, shortened } from "../../../base/words.js";
import { contentOf, type Outcome } from "../../../model/run/outcome.js";
import type { Result, ThreadView } from "../../../model/run/thread.js";
import { commandRunBy, exitCodeOf, isBenignExit } from "../../benign-exits.js";
import { errorReportIn, failureFieldIn, isEmpty } from "../error-signs.js";
import { isExploratory, judgedOutcomeOf, toolInWords } from "../failures.js";
import type { Rule, RuleContext } from "../rule.js";
import { suppressWithoutResults, whyOutcomeIsUnknown } from "../unchecked.js";
import { UNITS } from "../units.js";

interface Sign {
  readonly signal: "status_convention" | "exception_text" | "empty_result";
  readonly matched?: string;
}

const LOOKUP = /(?:^|[_.-])(?:get|find|fetch|search|look_?up|query|list)/i;

/** Baselines know a finding by this name, so it is the call's alone. */
const nameOf = ({ call }: Result): string => call?.tool.name ?? "?";

function reportFailure(result: Result, signal: string, context: RuleContext): void {
  const { httpStatus: status, error, exitCode } = result.part;
  const tool = nameOf(result);
  const pointer = result.call?.tool.spec?.failureWhen?.pointer || "(result)";
  const declared = signal === "failure_predicate";
  const details = [
    declared && { en: `failure_when matches ${pointer}`, zh: `${pointer} 符合 failure_when` },
    status !== undefined && status >= 400 && verbatim(`HTTP ${status}`),
    Boolean(exitCode) && { en: `exit code ${exitCode}`, zh: `退出码 ${exitCode}` },
    typeof error === "string" && error !== "" && verbatim(shortened(error, 120)),
  ].filter((detail) => detail !== false);
  const [name, listed] = [toolInWords(result), joined(details, { en: ", ", zh: "，" })];
  context.report({
    tier: "hard_event",
    summary: {
      en: `${name.en} failed${listed.en && ` (${listed.en})`}`,
      zh: `${name.zh}调用失败${listed.zh && `（${listed.zh}）`}`,
    },
    steps: [result],
    evidence: {
      tool,
      signal,
      ...(declared ? { matched: pointer } : { http_status: status ?? null, error: error ?? null }),
    },
  });
}

function signIn(result: Result, outcome: Outcome, thread: ThreadView): Sign | undefined {
  const { call, part } = result;
  const isCommand = call !== undefined && commandRunBy(call) !== undefined;
  // What a built-in tool returns is a file or a page, so only its first line can be the tool's own error.
  const returnsData = call !== undefined && !isCommand && isExploratory(call, thread);
  const isSettled = outcome.kind === "succeeded";
  if (isSettled && (call?.tool.spec?.failureWhen || call?.tool.fromCatalogue || part.exitCode === 0)) return undefined;
  const content = contentOf(result);
  const field = call?.tool.fromCatalogue || call?.tool.spec?.failureWhen ? undefined : failureFieldIn(content);
  if (field) return { signal: "status_convention", matched: field };
  if (isSettled || exitCodeOf(result) === 0) return undefined;
  const matched = typeof content === "string" && errorReportIn(content, returnsData ? "first line" : "any line");
  if (matched) return { signal: "exception_text", matched };
  const mayBeSilent = isCommand || returnsData || call?.tool.sideEffecting || call?.tool.finishes;
  // Blank text is how many tools say "done", so it counts only where an answer is surely due.
  if (content === "" && !call?.tool.spec && !LOOKUP.test(nameOf(result))) return undefined;
  return !mayBeSilent && isEmpty(content) ? { signal: "empty_result" } : undefined;
}

const mayHaveFailed = (tool: Wording, { matched }: Sign): Wording => ({
  en: `${tool.en} may have failed: its result ${matched ? `says "${matched}"` : "is empty"}`,
  zh: `${tool.zh}可能调用失败：其结果${matched ? `中有“${matched}”` : "为空"}`,
});

function discloseUnknown(result: Result, context: RuleContext): void {
  const tool = result.call?.tool;
  if (!tool?.spec?.sideEffecting) return;
  const { gap, reason } = whyOutcomeIsUnknown(tool.name, tool.spec.failureWhen);
  const evidence = { tool: tool.name, ...(gap === "not_recorded" && { signal: "failure_predicate_unverifiable" }) };
  context.suppress(gap, reason, { steps: [result], evidence });
}

const lookup = { type: "tool_call", call_id: "c1", name: "get_tide", args: { port: "Brest" } };

export const toolError: Rule = {
  id: "R2a",
  findingType: "tool_error_event",
  title: { en: "A tool returned an error", zh: "工具返回了错误" },
  explanation: {
    en: "A result that is marked as failed, or that matches the tool's `failure_when`, is an event. A failing status in the content is a candidate, and so are a line that reports an error and an empty answer where the result has no status. Refused and cancelled calls, a search with no match, a `test` or a `diff` that comes out false, and a Ctrl-C are no errors.",
    zh: "结果被标记为失败，或符合工具的 `failure_when`，算确定事件。内容里带有失败状态的算疑似问题；结果没有状态时，报错的行和空结果也算疑似问题。被拒绝或取消的调用、没有匹配项的搜索、结论为否的 `test` 或 `diff`，以及 Ctrl-C 都不算错误。",
  },
  tiers: ["hard_event", "candidate"],
  examples: {
    wrong: { steps: [lookup, { type: "tool_result", call_id: "c1", content: "try later", http_status: 503 }] },
    right: { steps: [lookup, { type: "tool_result", call_id: "c1", content: "high at 06:12", status: "ok" }] },
  },
  check(thread, context) {
    if (thread.results.length === 0) return suppressWithoutResults(thread, context);
    let known = 0;
    for (const result of thread.results) {
      const outcome = judgedOutcomeOf(result);
      if (outcome.kind !== "unknown") known++;
      if (outcome.kind === "stopped") continue;
      if (outcome.kind === "failed") {
        reportFailure(result, outcome.signal, context);
        continue;
      }
      const sign = signIn(result, outcome, thread);
      if (sign && !isBenignExit(result)) {
        context.report({
          tier: "candidate",
          summary: mayHaveFailed(toolInWords(result), sign),
          steps: [result],
          evidence: { tool: nameOf(result), ...sign },
          possibleFalsePositive: true,
        });
      } else if (outcome.kind === "unknown") discloseUnknown(result, context);
    }
    context.cover(UNITS.results, known, thread.results.length);
  },
};
