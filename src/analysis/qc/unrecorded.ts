import type { Judgement, Subject } from "./check.js";

/** The judgement of a check on results, where the source keeps none. */
export function withoutResults({ threads }: Subject): Judgement {
  return {
    skip: { en: "The source keeps no tool results.", zh: "该来源不记录工具结果。" },
    unchecked: threads.some(({ calls }) => calls.length > 0),
  };
}
