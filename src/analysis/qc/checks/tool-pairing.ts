import { finishes } from "../../../model/run/closure.js";
import type { Call, Result, ThreadView } from "../../../model/run/thread.js";
import { at, defineCheck, type Finding, faults } from "../check.js";
import { withoutResults } from "../unrecorded.js";

function unanswered({ part, message }: Call): Finding {
  const { toolName } = part;
  return {
    message: toolName
      ? { en: `A call of ${toolName} has no result.`, zh: `对 ${toolName} 的调用没有返回结果。` }
      : { en: "A call has no result.", zh: "工具调用没有返回结果。" },
    ...at(message, part),
    quote: part.callId === part.id ? undefined : part.callId,
  };
}

function unasked({ part, message }: Result): Finding {
  return {
    message: {
      en: "A result has no call: the call is missing, or was answered already.",
      zh: "工具结果没有对应的调用：调用缺失，或已有结果。",
    },
    ...at(message, part),
    quote: part.callId,
  };
}

function unpairedIn(thread: ThreadView): Finding[] {
  const { calls, results, capabilities } = thread;
  const waits = (call: Call): boolean => !call.result && call.part.expectsResult !== false && !finishes(call, thread);
  const isUnasked = ({ part }: Result): boolean =>
    !part.call && (part.callId !== undefined || !capabilities.textActions);
  return [...calls.filter(waits).map(unanswered), ...results.filter(isUnasked).map(unasked)];
}

export const toolPairing = defineCheck({
  id: "tool-pairing",
  group: "structure",
  severity: "fatal",
  title: { en: "Tool pairing", zh: "调用与结果配对" },
  fault: { en: "Unpaired call or result", zh: "调用与结果不配对" },
  about: {
    en: "A call has no result, or a result no call. Calls that their source never answers, such as a final submit, are exempt, and so is the result of an action that the format keeps in the text of a reply.",
    zh: "工具调用没有结果，或结果没有对应的调用。来源本就不返回结果的调用（如最后的提交）除外，按格式写在回复正文中的动作的结果也除外。",
  },
  options: {},
  judge(subject) {
    const { model, threads } = subject;
    if (!model.capabilities.results) return withoutResults(subject);
    return faults(threads.flatMap(unpairedIn));
  },
});
