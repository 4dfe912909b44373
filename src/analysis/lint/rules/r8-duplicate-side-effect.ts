import { type Outcome, outcomeOf } from "../../../model/run/outcome.js";
import { type Attempt, attemptsOf, hiddenRepeats } from "../../../model/run/repeats.js";
import type { Call } from "../../../model/run/thread.js";
import { commandIn, waits } from "../../../model/run/waiting.js";
import type { Observation, Rule } from "../rule.js";
import { fewerCallsThan, suppressUnrecorded } from "../unchecked.js";
import { exchange } from "./exchange.js";

const mustNotRepeat = ({ tool }: Call): boolean => tool.sideEffecting === true && !tool.spec?.idempotent;
const outcomeKindOf = ({ result }: Call): Outcome["kind"] => (result ? outcomeOf(result).kind : "unknown");
const hadNoEffect = (call: Call): boolean => ["failed", "stopped"].includes(outcomeKindOf(call));

function isFairRepeat(earlier: Attempt, again: Attempt, writtenBetween: boolean): boolean {
  const { call } = again;
  if (hadNoEffect(earlier.call)) return true;
  // The user has not declared such a tool unsafe to repeat, and many reject an edit with no mark of failure.
  if (call.tool.fromCatalogue) {
    const doubled = outcomeKindOf(earlier.call) === "succeeded" && !hadNoEffect(call);
    return !doubled || writtenBetween || earlier.segment !== again.segment;
  }
  return commandIn(call) !== undefined && (writtenBetween || waits(call));
}

function duplicateOf(earlier: Call, again: Call): Observation {
  const succeeded = outcomeKindOf(earlier) === "succeeded";
  const certain = succeeded && !again.tool.fromCatalogue;
  const first = succeeded ? "succeeded" : "may have succeeded";
  return {
    tier: certain ? "hard_event" : "candidate",
    summary: {
      en: `'${again.tool.name}' has side effects, and was called again with the same arguments after a call that ${first}`,
      zh: `“${again.tool.name}”有副作用，却在前一次调用${succeeded ? "已经" : "可能已经"}成功后以相同参数再次被调用`,
    },
    steps: [earlier, again],
    evidence: { tool: again.tool.name, first_outcome: succeeded ? "success" : "unknown" },
    possibleFalsePositive: !certain,
  };
}

const refunds = (...orders: string[]) => ({
  steps: orders.flatMap((order, index) => exchange(`c${index + 1}`, "refund", { order }, "refunded")),
  tools: { refund: { metadata: { side_effecting: true } } },
});

export const duplicateSideEffect: Rule = {
  id: "R8",
  findingType: "duplicate_side_effect",
  title: { en: "Duplicate side effect", zh: "副作用重复发生" },
  explanation: {
    en: "A tool that has side effects and is not idempotent is called again with the same arguments, which may charge or send twice. That is an event if the earlier call succeeded, and a candidate if its outcome is unknown. Where tools.json does not declare the effect, only a success that is repeated with no write or prompt in between counts, as a candidate. It leaves alone a retry after a failure, and a command that is run again after another write.",
    zh: "有副作用且不幂等的工具以相同参数再次被调用，可能导致重复扣款或重复发送。前一次调用成功时算确定事件，结果未知时算疑似问题。tools.json 未声明副作用时，只有成功之后、中间没有写入或提示词的重复才算疑似问题。失败后的重试，以及另一次写入之后重新运行的命令不报告。",
  },
  tiers: ["hard_event", "candidate"],
  examples: { wrong: refunds("A-17", "A-17"), right: refunds("A-17", "A-18") },
  check(thread, context) {
    if (thread.calls.length < 2) return context.suppress("not_applicable", fewerCallsThan(2));
    const attempts = attemptsOf(thread);
    let lastWrite = -1;
    for (const attempt of attempts) {
      const { call, previous, position } = attempt;
      if (previous && mustNotRepeat(call) && !isFairRepeat(previous, attempt, lastWrite > previous.position))
        context.report(duplicateOf(previous.call, call));
      if (call.tool.sideEffecting !== false) lastWrite = position;
    }
    suppressUnrecorded(context, "arguments", hiddenRepeats(attempts, mustNotRepeat));
  },
};
