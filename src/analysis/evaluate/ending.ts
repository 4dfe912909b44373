// The outcome, the final response, and the states that a trace records.
import { isObject, lookUp } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { textOf } from "../../model/messages.js";
import type { Run } from "../../model/run/run.js";
import { scoreOf } from "../../model/scored.js";
import { maskLoc } from "../../privacy/masking.js";
import { isPartial, PARTIAL } from "../log-gaps.js";
import type { Case } from "./case.js";
import { type Evidence, evidenceOf, failed, passed, unknown } from "./evidence.js";
import { fitsText, matchesInPart, type TextTest } from "./matching.js";

const DEMANDS_ZH = { equal: "等于", contain: "包含" } as const;

export function benchmarkOutcome({ model }: Run): Evidence[] {
  const { outcome } = scoreOf(model);
  if (!outcome || outcome.byCase) return [];
  const { resolved, reward, loc } = outcome;
  const message = {
    en: `The run ${resolved ? "resolved" : "did not resolve"} its task${reward === undefined ? "" : `, with a reward of ${reward}`}.`,
    zh: `任务${resolved ? "已" : "未"}解决${reward === undefined ? "" : `，奖励为 ${reward}`}。`,
  };
  return [{ ...evidenceOf(resolved ? "pass" : "fail", message), loc: maskLoc(loc) }];
}

export function finalResponse({ final_response: { equals, contains = [] } = {} }: Case, run: Run): Evidence[] {
  if (equals === undefined && contains.length === 0) return [];
  if (isPartial(run))
    return [
      unknown({ en: `The final response is not certain: ${PARTIAL.en}.`, zh: `无法确定最终回复：${PARTIAL.zh}。` }),
    ];
  const last = run.liveThreads[0].messages.findLast(({ author, parts }) => author !== "harness" && parts.length > 0);
  const isReply = last?.author === "model" && !last.parts.some(({ partType }) => partType === "tool_use");
  const response = run.threads[0].trajectory.finalResponse ?? (isReply && textOf(last));
  if (!response) return [unknown({ en: "The log records no final response.", zh: "日志没有记录最终回复。" })];
  const judge = (met: boolean, demand: keyof typeof DEMANDS_ZH, text: string): Evidence => ({
    ...evidenceOf(met ? "pass" : "fail", {
      en: `The final response ${met ? `${demand}s` : `does not ${demand}`} ${stringifyJson(text)}.`,
      zh: `最终回复${met ? "" : "不"}${DEMANDS_ZH[demand]} ${stringifyJson(text)}。`,
    }),
    expected: `The final response should ${demand} ${stringifyJson(text)}.`,
    loc: last?.loc,
    element: isReply ? last.id : undefined,
  });
  return [
    ...(equals === undefined ? [] : [judge(fitsText(response.trim(), equals.trim()), "equal", equals)]),
    ...contains.map((text) => judge(response.includes(text) || fitsText(response, `*${text}*`), "contain", text)),
  ];
}

/** A state may be recorded in part, so a key that it lacks proves nothing. */
function compareState(actual: unknown, expected: unknown, name: string, fits?: TextTest): Evidence[] {
  if (actual === undefined) return [unknown({ en: `The log does not record ${name}.`, zh: `日志没有记录 ${name}。` })];
  if (isObject(expected) && isObject(actual))
    return Object.entries(expected).flatMap(([key, value]) =>
      compareState(lookUp(actual, key), value, `${name}.${key}`, fits),
    );
  const met = matchesInPart(actual, expected, fits);
  const value = stringifyJson(expected);
  return [
    met
      ? passed({ en: `${name} is ${value}.`, zh: `${name} 是 ${value}。` })
      : failed({ en: `${name} is not ${value}.`, zh: `${name} 不是 ${value}。` }),
  ];
}

export function finalState({ final_state: expected }: Case, { threads: [{ trajectory: main }] }: Run): Evidence[] {
  if (!expected) return [];
  const actual = main.finalState;
  if (!isObject(actual))
    return [
      unknown({ en: "The log records no final state as a mapping.", zh: "日志没有以键值对的形式记录最终状态。" }),
    ];
  return compareState(actual, expected, "final_state").map((evidence) => ({ ...evidence, loc: main.loc }));
}

/** Each step should start from the state that the one before it left. Only keys that both record are compared. */
export function stateChain(run: Run): Evidence[] {
  const main = run.threads[0].trajectory;
  const evidence: Evidence[] = [];
  let left = main.initialState;
  const follow = (state: unknown, name: string, place: Pick<Evidence, "loc" | "element">): void => {
    if (!isObject(left) || !isObject(state)) return;
    // A star in a recorded state is only a star.
    const compared = compareState(state, left, name, Object.is).filter(({ outcome }) => outcome !== "unknown");
    const broken = compared.filter(({ outcome }) => outcome === "fail");
    for (const { message, messageZh } of broken)
      evidence.push({
        ...failed({ en: `The state changed between steps: ${message}`, zh: `状态在步骤之间发生了变化：${messageZh}` }),
        ...place,
      });
    if (compared.length > 0 && broken.length === 0)
      evidence.push({
        ...passed({ en: `${name} agrees with the state before it.`, zh: `${name} 与此前的状态一致。` }),
        ...place,
      });
  };
  for (const { stateBefore, stateAfter, role, derived, loc, id, parts } of main.messages) {
    const call = parts.find(({ partType }) => partType === "tool_use");
    follow(stateBefore, "state_before", { loc, element: call?.id ?? id });
    // A step that records no state after it may have changed anything.
    if (role !== "tool" && !derived) left = stateAfter;
  }
  follow(main.finalState, "final_state", { loc: main.loc });
  return isPartial(run) && evidence.length > 0
    ? [unknown({ en: `The states cannot be followed: ${PARTIAL.en}.`, zh: `无法追踪状态：${PARTIAL.zh}。` })]
    : evidence;
}
