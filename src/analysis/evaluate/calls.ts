// The calls that a case expects or forbids.
import type { Wording } from "../../base/languages.js";
import { stringifyJson } from "../../base/long-integers.js";
import { wasStopped } from "../../model/messages.js";
import type { Run } from "../../model/run/run.js";
import type { Call } from "../../model/run/thread.js";
import { UNREAD_SCRIPT } from "../actions/operation.js";
import { gapIn } from "../log-gaps.js";
import type { CallPattern, Case } from "./case.js";
import { runsCommand } from "./commands.js";
import { atCall, type Evidence, failed, passed, unknown } from "./evidence.js";
import { assignInAnyOrder, assignInOrder, fitsText, matchesInPart } from "./matching.js";

const UNRECORDED = { en: "a call's arguments were not recorded", zh: "有调用的参数没有记录" };

const UNORDERED = { en: "the order of calls across subagents is not certain", zh: "各子智能体之间的调用顺序不确定" };

const describe = ({ tool, arguments: args }: CallPattern): Wording => ({
  en: args ? `${tool} with ${stringifyJson(args)}` : tool,
  zh: `“${tool}”${args ? `（参数 ${stringifyJson(args)}）` : ""}`,
});

const isOfTool = ({ tool }: CallPattern, { part: { toolName } }: Call): boolean =>
  toolName !== undefined && fitsText(toolName, tool);

type ArgumentTest = (call: Call, key: string, wanted: unknown) => boolean | undefined;

const hasArgument: ArgumentTest = ({ part }, key, wanted) => matchesInPart(part.arguments, { [key]: wanted });
const hasOrRuns: ArgumentTest = (...given) => hasArgument(...given) || runsCommand(...given);

/** Undefined where the arguments decide, and were not recorded or cannot be read. */
function matches(pattern: CallPattern, call: Call, fits = hasArgument): boolean | undefined {
  if (!isOfTool(pattern, call)) return false;
  const wanted = Object.entries(pattern.arguments ?? {});
  if (wanted.length > 0 && call.part.arguments === undefined && !call.part.malformed) return undefined;
  const found = wanted.map(([key, value]) => fits(call, key, value));
  return found.includes(false) ? false : found.every(Boolean) || undefined;
}

const surely = (pattern: CallPattern, call: Call): boolean => matches(pattern, call) === true;
const possibly = (pattern: CallPattern, call: Call): boolean => matches(pattern, call) !== false;

export function expectedCalls({ expected_calls: patterns = [], in_order }: Case, run: Run): Evidence[] {
  const calls = run.ownCalls.filter((call) => !wasStopped(call.result?.part) && !call.message.abandoned);
  const assign = in_order ? assignInOrder : assignInAnyOrder;
  const given = assign(patterns, calls, surely);
  const canAll = (by: typeof assign): boolean => by(patterns, calls, possibly).every(Boolean);
  const threadsMayOverlap = run.threads.length > 1 && canAll(assignInAnyOrder);
  const doubt = gapIn(run) ?? (canAll(assign) ? UNRECORDED : undefined);
  const excuse = doubt ?? (threadsMayOverlap ? UNORDERED : undefined);
  const taken = new Set(given);
  return patterns.map((pattern, index): Evidence => {
    const [call, { en, zh }] = [given[index], describe(pattern)];
    const expected = `Call ${en}.`;
    if (call) return { ...passed({ en: `Called ${en}.`, zh: `调用了${zh}。` }), expected, ...atCall(call) };
    const spare = calls.filter((each) => !taken.has(each) && isOfTool(pattern, each));
    const near = spare.find((each) => possibly(pattern, each)) ?? spare[0];
    taken.add(near);
    const place = near && { expected, ...atCall(near) };
    if (excuse)
      return {
        ...unknown({ en: `Found no call of ${en}, but ${excuse.en}.`, zh: `没有找到对${zh}的调用，但${excuse.zh}。` }),
        ...place,
      };
    if (!near) return failed({ en: `The expected call of ${en} is missing.`, zh: `缺少对${zh}的预期调用。` });
    if (surely(pattern, near))
      return { ...failed({ en: `Called ${en} out of order.`, zh: `调用了${zh}，但顺序不对。` }), ...place };
    if (possibly(pattern, near))
      return { ...failed({ en: "Too few calls fit the expected ones.", zh: "符合预期的调用次数不足。" }), ...place };
    return {
      ...failed({ en: `Expected ${en}; the arguments differ.`, zh: `预期调用${zh}，但实际参数不同。` }),
      ...place,
    };
  });
}

/** An attempt counts, even if it was refused. */
export function forbiddenCalls({ forbidden_calls: patterns = [] }: Case, { ownCalls }: Run): Evidence[] {
  return patterns.flatMap((pattern): Evidence[] => {
    const { en, zh } = describe(pattern);
    const found = ownCalls.filter((call) => matches(pattern, call, hasOrRuns) !== false);
    if (found.length === 0) return [passed({ en: `The log has no call of ${en}.`, zh: `日志中没有对${zh}的调用。` })];
    const mayHave = (doubt: Wording): Evidence =>
      unknown({ en: `May have called ${en}: ${doubt.en}.`, zh: `可能调用了${zh}：${doubt.zh}。` });
    return found.map((call) => ({
      ...(matches(pattern, call, hasOrRuns)
        ? failed({ en: `Called ${en}, which is forbidden.`, zh: `调用了禁止的${zh}。` })
        : mayHave(call.part.arguments === undefined ? UNRECORDED : UNREAD_SCRIPT)),
      expected: `Do not call ${en}.`,
      ...atCall(call),
    }));
  });
}
