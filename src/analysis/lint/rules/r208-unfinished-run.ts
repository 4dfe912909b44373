import type { Wording } from "../../../base/languages.js";
import type { Activity } from "../../actions/activity.js";
import { type Ending, endingOf } from "../../actions/ending.js";
import { isPartial, PARTIAL } from "../../log-gaps.js";
import { against } from "../policy/judge-calls.js";
import { concluding, lastStepOf, type Verdict } from "../policy/judge-session.js";
import type { Example, Rule } from "../rule.js";
import { exchange } from "./exchange.js";

const HOW: Readonly<Record<Exclude<Ending, "finished" | "unknown">, Wording>> = {
  unfinished: { en: "the run stops before the agent has finished", zh: "轨迹在智能体完成之前就停止了" },
  interrupted: { en: "the run was interrupted", zh: "轨迹被中断了" },
  error: { en: "the run ended with an error", zh: "轨迹因错误而结束" },
  limit: { en: "the run ended at a limit", zh: "轨迹因达到限额而结束" },
};

function judge({ run }: Activity): Verdict {
  if (isPartial(run)) return PARTIAL;
  const [{ prompts, replies }] = run.liveThreads;
  if (prompts.length + replies.length === 0)
    return { en: "the log has neither a prompt nor a reply", zh: "日志中既没有提示词也没有回复" };
  const ending = endingOf(run);
  if (ending === "finished") return undefined;
  if (ending === "unknown")
    return { en: "the log does not record how the run ended", zh: "日志没有记录轨迹是如何结束的" };
  const summary = against(HOW[ending], "require_finish", true);
  return { summary, steps: lastStepOf(run), evidence: { signal: ending } };
}

const ending = (...last: Example["steps"]): Example => ({
  steps: [
    { type: "message", role: "user", content: "Is order 7 paid?" },
    ...exchange("c1", "get_order", { id: 7 }, "paid"),
    ...last,
  ],
  policy: { require_finish: true },
});

export const unfinishedRun: Rule = {
  id: "R208",
  findingType: "unfinished_run",
  title: { en: "The run did not finish", zh: "轨迹没有正常结束" },
  explanation: {
    en: "The policy has `require_finish`, and the run ends with neither a reply nor a call that submits its work: it was interrupted, met an error or a limit, or just stops.",
    zh: "策略设置了 `require_finish`，而轨迹结束时既没有回复，也没有提交成果的调用：它被中断、遇到错误或限额，或者直接停止了。",
  },
  tiers: ["hard_defect"],
  dimension: "task_success",
  policyKey: "require_finish",
  examples: { wrong: ending(), right: ending({ type: "message", role: "assistant", content: "Yes, it is paid." }) },
  checkPolicy: concluding("require_finish", (_, activity) => judge(activity)),
};
