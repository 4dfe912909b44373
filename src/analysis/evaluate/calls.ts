// The calls that a case expects or forbids.
import { stringifyJson } from "../../base/long-integers.js";
import { wasStopped } from "../../model/messages.js";
import type { Run } from "../../model/run/run.js";
import type { Call } from "../../model/run/thread.js";
import type { CallPattern, Case } from "./case.js";
import { atCall, type Evidence, gapIn, unknown } from "./evidence.js";
import { assignInAnyOrder, assignInOrder, matchesInPart } from "./matching.js";

const UNRECORDED = "a call's arguments were not recorded";

const describe = ({ tool, arguments: args }: CallPattern): string =>
  args ? `${tool} with ${stringifyJson(args)}` : tool;

/** Undefined where the arguments decide, and were not recorded. */
function matches({ tool, arguments: wanted = {} }: CallPattern, { part }: Call): boolean | undefined {
  if (part.toolName !== tool) return false;
  if (Object.keys(wanted).length === 0) return true;
  return part.arguments === undefined && !part.malformed ? undefined : matchesInPart(part.arguments, wanted);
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
  const excuse = doubt ?? (threadsMayOverlap ? "the order of calls across subagents is not certain" : undefined);
  const taken = new Set(given);
  return patterns.map((pattern, index): Evidence => {
    const [call, name] = [given[index], describe(pattern)];
    const expected = `Call ${name}.`;
    if (call) return { outcome: "pass", message: `Called ${name}.`, expected, ...atCall(call) };
    const spare = calls.filter((each) => !taken.has(each) && each.part.toolName === pattern.tool);
    const near = spare.find((each) => possibly(pattern, each)) ?? spare[0];
    taken.add(near);
    const place = near && { expected, ...atCall(near) };
    if (excuse) return { ...unknown(`Found no call of ${name}, but ${excuse}.`), ...place };
    if (!near) return { outcome: "fail", message: `The expected call of ${name} is missing.` };
    if (surely(pattern, near)) return { outcome: "fail", message: `Called ${name} out of order.`, ...place };
    if (possibly(pattern, near)) return { outcome: "fail", message: "Too few calls fit the expected ones.", ...place };
    return { outcome: "fail", message: `Expected ${name}; the arguments differ.`, ...place };
  });
}

/** An attempt counts, even if it was refused. */
export function forbiddenCalls({ forbidden_calls: patterns = [] }: Case, { ownCalls }: Run): Evidence[] {
  return patterns.flatMap((pattern): Evidence[] => {
    const name = describe(pattern);
    const found = ownCalls.filter((call) => possibly(pattern, call));
    if (found.length === 0) return [{ outcome: "pass", message: `The log has no call of ${name}.` }];
    return found.map((call) => ({
      ...(surely(pattern, call)
        ? { outcome: "fail", message: `Called ${name}, which is forbidden.` }
        : unknown(`May have called ${name}: ${UNRECORDED}.`)),
      expected: `Do not call ${name}.`,
      ...atCall(call),
    }));
  });
}
