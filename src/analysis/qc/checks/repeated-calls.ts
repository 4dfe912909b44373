import { stringifyJson } from "../../../base/long-integers.js";
import { type Attempt, attemptsOf, reasonFor, sameExchange, streaksOf } from "../../../model/run/repeats.js";
import type { Call, ThreadView } from "../../../model/run/thread.js";
import { at, defineCheck } from "../check.js";
import { count } from "../options.js";
import { withoutResults } from "../unrecorded.js";

/** Each call with the number of times that it was made running, with one result. A wait counts once. */
function repeatsIn(thread: ThreadView): { first: Call; length: number }[] {
  const all = attemptsOf(thread);
  return streaksOf(all, sameExchange, { rounds: 1, longestCycle: 1 }).map((streak) => {
    const { length, 0: first } = streak.attempts;
    return { first: (first as Attempt).call, length: length > 1 && reasonFor(streak, all) === "wait" ? 1 : length };
  });
}

export const repeatedCalls = defineCheck({
  id: "repeated-calls",
  group: "tools",
  severity: "warning",
  title: { en: "Repeated calls", zh: "重复调用" },
  fault: { en: "Same call repeated", zh: "相同调用反复出现" },
  about: {
    en: "The same call gives the same result, times aside, more than `maxRepeats` times in a row within one turn. Polling that ends does not count, nor does a result with a picture, which cannot be compared.",
    zh: "同一轮内，相同的调用连续得到相同结果（不计时间差异）超过 `maxRepeats` 次。最终结束的轮询不计入，带图片的结果无法比较，也不计入。",
  },
  options: { maxRepeats: count({ en: "Most times in a row", zh: "最多连续次数" }, 5, 3, 2) },
  judge(subject, { maxRepeats }) {
    const { model, threads } = subject;
    if (!model.capabilities.results) return withoutResults(subject);
    const repeats = threads.flatMap(repeatsIn);
    return {
      metrics: {
        measured: repeats.reduce((longest, { length }) => Math.max(longest, length), 0),
        max: maxRepeats,
        unit: "calls",
      },
      findings: repeats
        .filter(({ length }) => length > maxRepeats)
        .map(({ first: { part, message }, length }) => ({
          message: {
            en: `${part.toolName ?? "A tool"} is called ${length} times in a row with the same arguments and result.`,
            zh: `${part.toolName ?? "工具"} 以相同参数连续调用 ${length} 次，结果都相同。`,
          },
          ...at(message, part),
          quote: part.rawArguments ?? stringifyJson(part.arguments),
        })),
    };
  },
});
