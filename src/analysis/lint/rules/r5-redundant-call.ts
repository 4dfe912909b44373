import { outcomeOf } from "../../../model/run/outcome.js";
import { type Attempt, attemptsOf, hiddenRepeats, sameExchange, streaksOf } from "../../../model/run/repeats.js";
import { identicalResults } from "../../../model/run/results.js";
import type { Call, ThreadView } from "../../../model/run/thread.js";
import { isToldToWait, waits } from "../../../model/run/waiting.js";
import type { Rule } from "../rule.js";
import { fewerCallsThan, suppressUnrecorded, toolNamesOf } from "../unchecked.js";
import { exchange } from "./exchange.js";

/** The step at which a call is over. A call made in parallel may take effect as late as that. */
const endOf = (call: Call): number => call.result?.index ?? call.index;

function isRetryOrPoll(call: Call): boolean {
  const outcome = call.result && outcomeOf(call.result).kind;
  return outcome === "failed" || outcome === "stopped" || waits(call) || isToldToWait(call);
}

/** The calls that are the first after a compaction, which may have dropped the earlier results. */
function callsAfterCompactions({ calls, trajectory }: ThreadView): Set<Call | undefined> {
  let position = 0;
  return new Set(
    trajectory.compactionRecords.map(({ atSeq }) => {
      while ((calls[position]?.message.seq ?? atSeq) < atSeq) position++;
      return calls[position];
    }),
  );
}

const reread = (between: string) => ({
  steps: [
    ...exchange("c1", "stock", { item: "flour" }, "12 bags"),
    ...exchange("c2", between, { item: "sugar" }, "4 bags"),
    ...exchange("c3", "stock", { item: "flour" }, "12 bags"),
  ],
  tools: { stock: {}, order: { metadata: { side_effecting: true } } },
});

export const redundantCall: Rule = {
  id: "R5",
  findingType: "redundant_call",
  title: { en: "Redundant call", zh: "多余的调用" },
  explanation: {
    en: "A call is made again, after other calls that changed nothing, and gets the very same result. It leaves alone loops, polling, retries, and a repeat after a write, a prompt or a compaction. Where a tool in between may have written, the repeat is not checked.",
    zh: "在几次没有改变任何内容的调用之后，再次发起同一调用并得到完全相同的结果。循环、轮询、重试，以及写入、提示词或上下文压缩之后的重复不报告。如果中间的工具可能写入过，则不检查这次重复。",
  },
  tiers: ["candidate"],
  examples: { wrong: reread("stock"), right: reread("order") },
  check(thread, context) {
    if (thread.calls.length < 2) return context.suppress("not_applicable", fewerCallsThan(2));
    const attempts = attemptsOf(thread);
    const looping = new Set(streaksOf(attempts, sameExchange).flatMap((streak) => streak.attempts));
    const afterCompaction = callsAfterCompactions(thread);
    const [unanswered, unsure] = [new Set<Call>(), [] as Call[]];
    /** The last step at which something changed, and the position of the last call whose effect is unknown. */
    let [changedAt, doubtful] = [-1, -1];

    const judge = (earlier: Attempt, again: Attempt): void => {
      const { call } = again;
      if (again.position - earlier.position === 1 || again.segment !== earlier.segment || looping.has(again)) return;
      if (call.tool.sideEffecting || call.tool.spec?.polling || changedAt >= earlier.call.index) return;
      if (earlier.answer && again.answer && !identicalResults(earlier.answer, again.answer)) return;
      if (isRetryOrPoll(earlier.call)) return;
      if (!earlier.answer || !again.answer) unanswered.add(earlier.answer ? call : earlier.call);
      else if (doubtful > earlier.position) unsure.push(call);
      else
        context.report({
          tier: "candidate",
          summary: {
            en: `'${call.tool.name}' was called again with the same arguments and result, and nothing was changed in between`,
            zh: `“${call.tool.name}”被再次调用，参数和结果都相同，其间没有任何改动`,
          },
          steps: [earlier.call, call],
          evidence: { tool: call.tool.name, undeclared_between: [] },
          possibleFalsePositive: true,
        });
    };

    for (const attempt of attempts) {
      const { call, previous } = attempt;
      if (afterCompaction.has(call)) changedAt = Math.max(changedAt, call.index - 1);
      if (previous) judge(previous, attempt);
      if (call.tool.sideEffecting) changedAt = Math.max(changedAt, endOf(call));
      else if (call.tool.sideEffecting === undefined) doubtful = attempt.position;
    }
    if (unsure.length > 0)
      context.suppress(
        "needs_contract",
        {
          en: "a tool between these calls and the earlier equal ones may have side effects; declare side_effecting in tools.json",
          zh: "这些调用与此前相同的调用之间，有工具可能带有副作用；请在 tools.json 中声明 side_effecting",
        },
        {
          steps: unsure,
          evidence: { tools: toolNamesOf(unsure) },
        },
      );
    suppressUnrecorded(
      context,
      "arguments",
      hiddenRepeats(attempts, ({ tool }) => !tool.sideEffecting),
    );
    suppressUnrecorded(
      context,
      "results",
      [...unanswered].sort((a, b) => a.index - b.index),
    );
  },
};
