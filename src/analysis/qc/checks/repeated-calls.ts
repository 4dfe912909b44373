import { firstEqualCalls, sameResult } from "../../../model/run/calls.js";
import { defineCheck } from "../check.js";
import { count } from "../options.js";
import { at, type PartIn, resultsByCall, type Thread } from "../subject.js";

interface Run {
  readonly first: PartIn;
  length: number;
}

/** Stretches of one call with one result. A person's prompt ends a stretch, since it may ask for the call again. */
function runsOf(thread: Thread): Run[] {
  const { calls, messages } = thread;
  const equals = firstEqualCalls(calls.map(({ part }) => part));
  const results = resultsByCall(thread);
  const prompts = messages.filter(({ author }) => author === "human");
  const runs: Run[] = [];
  let turn = 0;
  calls.forEach((call, index) => {
    const lastTurn = turn;
    while ((prompts[turn]?.seq ?? Infinity) < call.message.seq) turn++;
    const run = runs.at(-1);
    const [before, now] = [results.get(run?.first.part.id), results.get(call.part.id)];
    const sameCall = turn === lastTurn && equals[index] !== undefined && equals[index] === equals[index - 1];
    if (run && sameCall && before && now && sameResult(before, now)) run.length++;
    else runs.push({ first: call, length: 1 });
  });
  return runs;
}

export const repeatedCalls = defineCheck({
  id: "repeated-calls",
  group: "tools",
  severity: "warning",
  title: { en: "Repeated calls", zh: "重复调用" },
  about: {
    en: "The same call gives the same result, times aside, more than `maxRepeats` times in a row within one turn.",
    zh: "同一轮内，相同的调用连续得到相同结果（不计时间差异）超过 `maxRepeats` 次。",
  },
  options: { maxRepeats: count({ en: "Most times in a row", zh: "最多连续次数" }, 5, 3, 2) },
  judge({ model, threads }, { maxRepeats }) {
    if (!model.capabilities.results)
      return { skip: { en: "This source keeps no results to compare.", zh: "该来源不记录工具结果，无法比较。" } };
    const runs = threads.flatMap(runsOf);
    return {
      metrics: { measured: runs.reduce((longest, { length }) => Math.max(longest, length), 0), max: maxRepeats },
      findings: runs
        .filter(({ length }) => length > maxRepeats)
        .map(({ first: { part, message }, length }) => ({
          message: {
            en: `${part.toolName ?? "A tool"} is called ${length} times in a row with the same arguments and result.`,
            zh: `${part.toolName ?? "工具"} 以相同参数连续调用 ${length} 次，结果都相同。`,
          },
          ...at(message, part),
          quote: part.rawArguments ?? JSON.stringify(part.arguments),
        })),
    };
  },
});
