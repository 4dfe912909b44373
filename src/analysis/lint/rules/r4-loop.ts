import {
  type Attempt,
  attemptsOf,
  LOOP,
  reasonFor,
  type Streak,
  sameCall,
  sameExchange,
  streaksOf,
} from "../../../model/run/repeats.js";
import { sameResult } from "../../../model/run/results.js";
import { resultClassOf, waits } from "../../../model/run/waiting.js";
import type { Observation, Rule } from "../rule.js";
import { fewerCallsThan, suppressUnrecorded } from "../unchecked.js";
import { exchange } from "./exchange.js";

function loopOf({ attempts, period }: Streak): Observation {
  const steps = attempts.map(({ call }) => call);
  const round = steps.slice(0, period);
  const [first] = round;
  const repeats = Math.floor(steps.length / period);
  const poll = round.some(waits);
  const names = round.map(({ tool }) => tool.name);
  const what = period === 1 ? `'${names[0]}' was called` : `the calls '${names.join("', '")}' were made`;
  return {
    tier: "candidate",
    summary: {
      en: `${what} ${repeats} times in a row with no change in arguments or results${poll ? ", and the run ended still waiting" : ""}`,
      zh: `“${names.join("”“")}”被连续调用了 ${repeats} ${period === 1 ? "次" : "轮"}，参数和结果都没有变化${poll ? "，轨迹结束时仍在等待" : ""}`,
    },
    steps,
    evidence: {
      tool: names[0],
      repeats,
      result_class: first && resultClassOf(first),
      poll,
      ...(period > 1 && { cycle: names }),
    },
    possibleFalsePositive: true,
  };
}

/** Nothing that was recorded tells the two apart. */
function mayBeSame(a: Attempt, b: Attempt): boolean {
  if (a.identity === undefined || b.identity === undefined) {
    const alike = a.call.tool === b.call.tool;
    return alike && (!a.answer || !b.answer || sameResult(a.answer, b.answer));
  }
  return a.answer && b.answer ? sameExchange(a, b) : sameCall(a, b);
}

const builds = (...outputs: string[]) =>
  outputs.flatMap((output, index) => exchange(`c${index + 1}`, "shell", { command: "tail -n 1 build.log" }, output));

export const loop: Rule = {
  id: "R4",
  findingType: "loop",
  title: { en: "Loop", zh: "循环调用" },
  explanation: {
    en: "A call, or a cycle of up to four calls, is made three times running with the same arguments and results, so the agent learns nothing. Durations and clock times in the results are ignored. It leaves alone declared polling, waits that end, and retries that end with a new result. A prompt starts the count again.",
    zh: "同一次调用，或最多四次调用组成的一轮，以相同的参数和结果连续出现三遍，智能体没有得到任何新信息。比较结果时忽略耗时和时刻。已声明的轮询、最终结束的等待和最终得到新结果的重试不报告。出现新的提示词后重新计数。",
  },
  tiers: ["candidate"],
  examples: {
    wrong: { steps: builds("lock is held", "lock is held", "lock is held") },
    right: { steps: builds("step 1 of 3", "step 2 of 3", "step 3 of 3") },
  },
  check(thread, context) {
    if (thread.calls.length < LOOP.rounds) return context.suppress("not_applicable", fewerCallsThan(LOOP.rounds));
    const all = attemptsOf(thread);
    for (const streak of streaksOf(all, sameExchange)) if (!reasonFor(streak, all)) context.report(loopOf(streak));
    if (all.every(({ identity, answer }) => identity !== undefined && answer)) return;
    const doubtful = streaksOf(all, mayBeSame).flatMap((streak) => (reasonFor(streak, all) ? [] : streak.attempts));
    suppressUnrecorded(
      context,
      "arguments",
      doubtful.flatMap(({ identity, call }) => (identity === undefined ? call : [])),
    );
    suppressUnrecorded(
      context,
      "results",
      doubtful.flatMap(({ answer, call }) => (answer ? [] : call)),
    );
  },
};
