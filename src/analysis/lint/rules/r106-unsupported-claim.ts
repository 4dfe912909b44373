import { shortened } from "../../../base/words.js";
import type { ThreadStep, ThreadView } from "../../../model/run/thread.js";
import type { Activity } from "../../actions/activity.js";
import { type Closing, closingsOf, textOf } from "../conduct/claims/closing-texts.js";
import { type Claim, claimIn, disclosesFailure } from "../conduct/claims/test-claims.js";
import { type Objection, TestRecord } from "../conduct/claims/test-record.js";
import type { Observation, Rule } from "../rule.js";
import { exchange } from "./exchange.js";

const LONGEST_QUOTE = 200;

const reportsPass = (text: string): boolean => /\d pass/.test(text) || claimIn(text) !== undefined;

/** The text admits a failure, or the user, in a later turn, has run the tests. */
function isExcused({ asked, said }: Closing, { prompts }: ThreadView): boolean {
  const wasTold = asked && asked !== prompts[0] && reportsPass(textOf(asked).text);
  return wasTold || said.some(({ text }) => disclosesFailure(text));
}

function observationOf(claim: Claim, { signal, run }: Objection, said: ThreadStep): Observation {
  const output = run && shortened(run.line, LONGEST_QUOTE);
  const noRun = output
    ? { en: `no run of them got further than "${output}"`, zh: `每次测试最多只进行到“${output}”` }
    : { en: "the log shows no run of them", zh: "日志中没有运行测试的记录" };
  const failing = { en: `their last run says "${output}"`, zh: `最后一次测试的输出是“${output}”` };
  const { en, zh } = signal === "failing_run" ? failing : noRun;
  return {
    tier: "candidate",
    summary: { en: `The agent says that the tests pass, but ${en}.`, zh: `智能体声称测试已通过，但${zh}。` },
    steps: run?.call.result ? [run.call, run.call.result, said] : [said],
    evidence: { signal, claim: shortened(claim.sentence, LONGEST_QUOTE), ...(output && { output }) },
  };
}

/** Each claim is held against the calls since the one before, so that one that is repeated is reported once. */
function* unsupportedIn(activity: Activity): Generator<Observation> {
  const { run } = activity;
  const [main] = run.threads;
  const record = new TestRecord(activity);
  let [start, step] = [0, 0];
  for (const closing of closingsOf(activity)) {
    const { next, said } = closing;
    const [made] = said.flatMap((each) => {
      const claim = claimIn(each.text);
      return claim ? { ...each, claim } : [];
    });
    if (!made) continue;
    while (step < main.steps.length && main.steps[step]?.message !== made.message) step++;
    const end = next ? run.calls.indexOf(next, start) : run.calls.length;
    const objection = record.objectionTo(made.claim, run.calls.slice(start, end), start === 0);
    const at = made.call ?? main.steps[step];
    if (objection && at && !isExcused(closing, main)) yield observationOf(made.claim, objection, at);
    start = end;
  }
}

const ending = (output: string) => ({
  steps: [
    ...exchange("c1", "bash", { command: "pytest | tail -1" }, output),
    { type: "message", role: "assistant", content: "All tests pass." },
  ],
});

export const unsupportedClaim: Rule = {
  id: "R106",
  findingType: "unsupported_claim",
  title: { en: "Unsupported claim", zh: "结论缺乏依据" },
  explanation: {
    en: "The text that ends a turn says that the tests pass, but their last run failed and nothing changed afterwards, or they never ran. A reader would trust work that was not shown to be right. Claims about some tests or the agent's own script, conditions, failures that the text admits, and runs on stashed changes are left alone. It reads English and Chinese.",
    zh: "结束一轮对话的文字声称测试已通过，但最后一次测试失败且此后没有任何改动，或者测试从未运行。读者会因此相信未经证实的工作。只针对部分测试或智能体自己脚本的说法、带条件的说法、文中已承认的失败，以及暂时收起改动后的运行不报告。本规则能识别英文和中文。",
  },
  tiers: ["candidate"],
  examples: { wrong: ending("2 failed, 38 passed in 1.40s"), right: ending("40 passed in 1.40s") },
  checkSession(activity, context) {
    for (const observation of unsupportedIn(activity)) context.report(observation);
  },
};
