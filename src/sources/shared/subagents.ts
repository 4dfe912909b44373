// What readers ask of threads when they tie subagents to the calls that started them.
import type { At, Thread } from "../../builder/thread.js";
import type { Part } from "../../model/metamodel.js";

export const NO_TRANSCRIPT = {
  en: "a subagent's transcript is not in the input; bring the folder that holds both the session's file and its subagents",
  zh: "输入中缺少某个子智能体的记录；请提供同时包含会话主文件和子智能体的那一层文件夹",
};

/** A call that may have started a subagent. */
export interface Start {
  readonly thread: Thread;
  readonly call: Part;
  readonly at: At;
}

export function startsIn(thread: Thread, isStart: (call: Part) => boolean): Start[] {
  const starts = (part: Part): boolean => part.partType === "tool_use" && isStart(part);
  return thread.messages
    .filter(({ parts }) => parts.some(starts))
    .flatMap(({ parts, inherited }) =>
      parts.filter(starts).map((call) => ({ thread, call, at: { loc: call.loc, inherited } })),
    );
}

/** The text that a subagent was started with. */
export function taskOf({ messages }: Thread): string | undefined {
  return messages.find(({ purpose }) => purpose === "task")?.parts[0]?.content;
}
