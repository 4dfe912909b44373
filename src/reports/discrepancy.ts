import type { Wording } from "../base/languages.js";
import { grouped } from "../base/words.js";
import type { Discrepancy } from "../model/values.js";

export const COUNT_WORDS: Readonly<Record<Discrepancy["count"], Wording>> = {
  inputTokens: { en: "input tokens", zh: "输入 token" },
  outputTokens: { en: "output tokens", zh: "输出 token" },
  cacheReadTokens: { en: "cache reads", zh: "缓存读取 token" },
  cacheWriteTokens: { en: "cache writes", zh: "缓存写入 token" },
  totalTokens: { en: "tokens", zh: "token" },
};

export const DISCREPANCY_CAUSES: Readonly<Record<NonNullable<Discrepancy["cause"]>, Wording>> = {
  unrecorded: {
    en: "the log's total holds calls that have no counts of their own",
    zh: "日志的合计包含没有单独计数的调用",
  },
  inherited: { en: "the log's total includes a fork's origin", zh: "日志的合计包含分叉前的原会话" },
  omitted: { en: "the log's total leaves out some side calls", zh: "日志的合计不含部分旁路调用" },
  later: { en: "calls followed the log's last total", zh: "日志最后一次合计之后还有调用" },
  wrapper: { en: "a span around the call has a count of its own", zh: "包在调用外层的 span 另有自己的计数" },
};

export function describeDiscrepancy({ count, model, stated, counted, cause }: Discrepancy): Wording {
  const [{ en, zh }, theirs, ours] = [COUNT_WORDS[count], grouped(stated), grouped(counted)];
  const why = cause && DISCREPANCY_CAUSES[cause];
  return {
    en: `The log states ${theirs} ${en}${model ? ` for ${model}` : ""}, and its calls add up to ${ours}${why ? `: ${why.en}` : ""}.`,
    zh: `日志给出的${model ? ` ${model} ` : ""}${zh} 合计为 ${theirs}，而各次调用之和为 ${ours}${why ? `：${why.zh}` : ""}。`,
  };
}
