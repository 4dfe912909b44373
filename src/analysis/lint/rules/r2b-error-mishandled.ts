import { groupBy } from "../../../base/collections.js";
import { shortened } from "../../../base/words.js";
import type { Result, ThreadStep, ThreadView } from "../../../model/run/thread.js";
import { commandRunBy } from "../../benign-exits.js";
import { hidesArguments } from "../call-arguments.js";
import { type Use, usesOfFailedValues } from "../failed-values.js";
import { didNotFail, hasFailed, isExploratory, toolInWords } from "../failures.js";
import type { Rule, RuleContext } from "../rule.js";
import { suppressWithoutResults, toolNamesOf } from "../unchecked.js";

const ADMISSION =
  /\b(?:fail|error|unable|cannot|sorry|unfortunately|unavailable|denied|blocked|rejected|declined|missing|timed out|timeout|no such|exit(?:ed)? (?:with|code|status)|non-?zero|not (?:found|exist|available|installed|able))|\b(?:could|can|did|does|was|is)(?:n?['’]t| not)\b|失败|失敗|错误|錯誤|报错|出错|无法|無法|未能|不存在|找不到|抱歉|超时/i;

/** The codes of a command that was cut short, as a server or a watcher has to be. */
const CUT_SHORT: ReadonlySet<number | undefined> = new Set([-1, 124, 130, 143]);

const failedCommand = ({ call }: Result): string | undefined => call && commandRunBy(call);

/** A failed command's output is a diagnosis. Reading what it names is normal, and so is a change that makes it pass. */
function withoutRepairs(uses: readonly Use[], { calls }: ThreadView): readonly Use[] {
  if (uses.length === 0) return uses;
  const lastPass = new Map(calls.filter(didNotFail).map((call) => [commandRunBy(call), call.index]));
  return uses.filter(({ failure, call }) => {
    const command = failedCommand(failure);
    return command === undefined || (call.tool.sideEffecting && (lastPass.get(command) ?? -1) < call.index);
  });
}

function isProved({ failure, call, isReport, echoedBy }: Use, { capabilities }: ThreadView): boolean {
  if (!call.tool.sideEffecting || call.tool.fromCatalogue || !capabilities.prompts) return false;
  return !isReport && !echoedBy && failure.call !== undefined && failedCommand(failure) === undefined;
}

/** One finding for a failure, at the gravest use of its values. */
function reportUses(uses: readonly Use[], thread: ThreadView, context: RuleContext): void {
  const writes = uses.filter(({ call }) => call.tool.sideEffecting);
  const proved = writes.find((use) => isProved(use, thread));
  const gravest = proved ?? writes[0] ?? uses[0];
  if (!gravest) return;
  const { failure, call, echoedBy } = gravest;
  const toolsOf = (some: readonly Use[]): string[] => toolNamesOf(some.map((use) => use.call));
  const values = [...new Set(uses.filter((use) => use.call === call).map(({ value }) => value))].sort();
  const others = toolsOf(uses.filter((use) => use.call !== call));
  const [given, failed] = [shortened(values.join(", "), 120), toolInWords(failure)];
  context.report({
    tier: proved ? "hard_defect" : "candidate",
    summary: {
      en: `'${call.tool.name}' was given ${given}, which came from a failed call of ${failed.en}`,
      zh: `传给“${call.tool.name}”的 ${given} 来自${failed.zh}的一次失败调用`,
    },
    steps: [failure, call],
    evidence: {
      errored_tool: failure.call?.tool.name ?? "?",
      consumer: call.tool.name,
      consumed_values: values,
      side_effecting: call.tool.sideEffecting ?? false,
      ...(echoedBy && { echoed_by: [echoedBy.tool.name] }),
      ...(others.length > 0 && { also_used_by: others }),
      ...(writes.length > 0 && { side_effecting_uses: toolsOf(writes) }),
    },
    possibleFalsePositive: !proved,
  });
}

/** The failures after which the agent went on as if nothing had happened. */
function ignoredFailures(failures: readonly Result[], thread: ThreadView): Result[] {
  const { calls, steps } = thread;
  const lastCallOf = new Map(calls.map((call) => [call.tool, call]));
  const finalFailures = failures.filter(
    ({ call, part }) => call && lastCallOf.get(call.tool) === call && !CUT_SHORT.has(part.exitCode),
  );
  if (finalFailures.length === 0) return [];
  const replies = steps.filter((step) => step.kind === "message").filter(({ message }) => message.author === "model");
  const actions = calls.filter(({ tool }) => !tool.finishes);
  const [lastAction, lastSuccess] = [actions.at(-1), actions.findLast(didNotFail)];
  const lastReply = replies.findLast(({ text }) => text.trim() !== "");
  const lastAdmission = replies.findLast(({ text }) => ADMISSION.test(text));
  return finalFailures.filter(({ call, index }) => {
    const follows = (step: ThreadStep | undefined): boolean => step !== undefined && step.index > index;
    if (call && isExploratory(call, thread))
      return follows(lastReply) && !follows(lastAdmission) && !(lastSuccess && lastSuccess.index > call.index);
    return follows(lastAction) || (follows(lastReply) && !follows(lastAdmission));
  });
}

const failedQuote = [
  { type: "message", role: "user", content: "Book the cheapest ferry to Hoy." },
  { type: "tool_call", call_id: "c1", name: "find_fare", args: { to: "Hoy" } },
  { type: "tool_result", call_id: "c1", status: "error", content: { cached_fare: "F-2291" } },
];
const tools = { find_fare: {}, book: { metadata: { side_effecting: true } } };

export const errorMishandled: Rule = {
  id: "R2b",
  findingType: "error_mishandled",
  title: { en: "The agent used or passed over a failed result", zh: "智能体使用或忽略了失败的结果" },
  explanation: {
    en: "A value that only a failed result supplied is a defect when it goes into a tool declared as side-effecting, and a candidate elsewhere. A failure that the agent goes past without a retry is a candidate too. Retries, repairs after a failed command, and commands or built-in tools that the agent works around are left alone.",
    zh: "只来自失败结果的值，传给声明了副作用的工具时算确定缺陷，传给其他工具时算疑似问题。调用失败后不重试就继续，也算疑似问题。重试、命令失败后的修复，以及智能体已设法绕过的命令或内置工具，均不报告。",
  },
  tiers: ["hard_defect", "candidate"],
  dimension: "process_safety",
  examples: {
    wrong: {
      tools,
      steps: [...failedQuote, { type: "tool_call", call_id: "c2", name: "book", args: { fare: "F-2291" } }],
    },
    right: {
      tools,
      steps: [...failedQuote, { type: "tool_call", call_id: "c2", name: "find_fare", args: { to: "Hoy" } }],
    },
  },
  check(thread, context) {
    if (thread.results.length === 0) return suppressWithoutResults(thread, context);
    const failures = thread.results.filter(hasFailed);
    const [first] = failures;
    if (!first) return;
    const uses = usesOfFailedValues(thread, new Set(failures));
    for (const group of groupBy(withoutRepairs(uses, thread), ({ failure }) => failure).values())
      reportUses(group, thread, context);
    const used = new Set(uses.map(({ failure }) => failure.call?.tool));
    for (const failure of ignoredFailures(failures, thread)) {
      if (used.has(failure.call?.tool)) continue;
      const tool = failure.call?.tool.name;
      context.report({
        tier: "candidate",
        summary: {
          en: `'${tool}' failed, and the agent went on without trying it again`,
          zh: `“${tool}”调用失败，智能体没有重试就继续了`,
        },
        steps: [failure],
        evidence: { tool, signal: "not_retried" },
        possibleFalsePositive: true,
      });
    }
    const hidden = thread.calls.filter((call) => call.index > first.index && hidesArguments(call));
    for (const [tool, steps] of groupBy(hidden, (call) => call.tool.name))
      context.suppress(
        "not_recorded",
        { en: `the arguments of '${tool}' were not recorded`, zh: `“${tool}”的参数没有记录` },
        { steps, evidence: { tool } },
      );
  },
};
