import type { Wording } from "../../../base/languages.js";
import type { ThreadView } from "../../../model/run/thread.js";
import { at, defineCheck, type Finding, faults } from "../check.js";

const CUT_OFF: Wording = {
  en: "The file ends in the middle of a record. Copy it again after the agent has exited.",
  zh: "文件在一条记录的中间结束，请在智能体退出后重新复制。",
};

const ENDINGS = {
  limit: { en: "last reply stopped on the token limit", zh: "最后一条回复因达到 token 上限而中止" },
  error: { en: "last turn ended on an error", zh: "最后一轮因出错而中止" },
  aborted: { en: "last turn was interrupted", zh: "最后一轮被中断" },
} as const satisfies Record<string, Wording>;

function endingOf({ messages, trajectory: { turnEndReason } }: ThreadView): Wording | undefined {
  // A failed request counts here, since nothing retried the last one.
  const stopReason = messages.findLast(({ author }) => author === "model")?.stopReason;
  if (stopReason === "limit" || stopReason === "error" || stopReason === "aborted") return ENDINGS[stopReason];
  // Some sources record an error or an abort beside the reply, not on it.
  if (turnEndReason === "error") return ENDINGS.error;
  return turnEndReason === "interrupted" ? ENDINGS.aborted : undefined;
}

function brokenEnd(thread: ThreadView, isMain: boolean): Finding[] {
  const ending = endingOf(thread);
  if (!ending) return [];
  const message = isMain
    ? { en: `The ${ending.en}.`, zh: `${ending.zh}。` }
    : { en: `A subagent's ${ending.en}.`, zh: `子智能体的${ending.zh}。` };
  const last = thread.messages.findLast(
    ({ author, purpose }) => author === "model" || (ending !== ENDINGS.limit && purpose === "error"),
  );
  return [{ message, ...(last ? at(last) : { loc: thread.trajectory.loc }) }];
}

export const truncation = defineCheck({
  id: "truncation",
  group: "structure",
  severity: "fatal",
  title: { en: "Truncation", zh: "截断" },
  fault: { en: "Run cut off", zh: "轨迹被截断" },
  about: {
    en: "The file ends in mid-record, or the last reply stopped on a token limit, an error or an abort. An earlier stop that the run went on from does not count.",
    zh: "文件在记录中间结束，或最后一条回复因 token 上限、出错或中断而中止。中途停止后又继续运行的不计入。",
  },
  options: {},
  judge({ main, threads, model: { ledger } }) {
    const cuts = ledger.damagedTypes.find(({ type }) => type === "cut-off")?.locs ?? [];
    return faults([
      ...cuts.map((loc) => ({ message: CUT_OFF, loc })),
      ...threads.flatMap((thread) => brokenEnd(thread, thread === main)),
    ]);
  },
});
