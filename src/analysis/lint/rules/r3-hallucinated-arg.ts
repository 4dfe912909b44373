import { extended } from "../../../base/collections.js";
import { asContent } from "../../../base/json.js";
import type { Wording } from "../../../base/languages.js";
import { stringifyJson } from "../../../base/long-integers.js";
import type { Call, ThreadView } from "../../../model/run/thread.js";
import { hidesArguments } from "../call-arguments.js";
import { type Argument, argumentsOf } from "../origins/arguments.js";
import { firstBlindSpot } from "../origins/blind-spots.js";
import { claimOf, type Derivations } from "../origins/claims.js";
import { keysOfDate, RELATIVE_DATE } from "../origins/dates.js";
import { SeenKeys } from "../origins/seen-keys.js";
import { fold } from "../origins/tokens.js";
import { VerbatimSearch } from "../origins/verbatim.js";
import type { Example, Observation, Rule } from "../rule.js";
import { NO_CALLS } from "../unchecked.js";

interface Claim extends Argument {
  readonly call: Call;
  readonly derivations: Derivations;
  /** It has no source, and is a date that the model may have worked out from words such as "tomorrow". */
  readonly computed?: boolean;
}

const isDate = ({ value }: Argument): boolean => keysOfDate(fold(String(value))).length > 0;

/** The values that need a source, and those that the model was free to make up and so may use again. */
function claimsOf({ calls, trajectory }: ThreadView): { claims: Claim[]; generated: Map<Call, string> } {
  const knowsFolder = trajectory.messages.some(({ role }) => role === "system");
  const claims: Claim[] = [];
  const generated = new Map<Call, string>();
  for (const call of calls) {
    for (const argument of argumentsOf(call)) {
      if (argument.origin === "generated") generated.set(call, `${generated.get(call) ?? ""}\n${argument.value}`);
      const derivations = claimOf(argument, call, knowsFolder);
      if (derivations.length > 0) claims.push(extended(argument, { call, derivations }));
    }
  }
  return { claims, generated };
}

function unsourcedClaimsOf(thread: ThreadView): Claim[] {
  const { claims: all, generated } = claimsOf(thread);
  const verbatim = new VerbatimSearch(thread.steps);
  const claims = all.filter(({ origin, value, call }) => origin === "provided" || !verbatim.finds(String(value), call));
  if (claims.length === 0) return [];
  const wanted = new Set(claims.flatMap(({ derivations }) => derivations.flat()));
  if (claims.some(isDate)) wanted.add(RELATIVE_DATE);
  const seenKeys = new SeenKeys(wanted);
  // A schema's defaults, examples and descriptions were shown to the model too.
  for (const { schema } of new Set(thread.calls.map(({ tool }) => tool))) seenKeys.read(asContent(schema) ?? "");
  const unsourced: Claim[] = [];
  let next = 0;
  for (const step of thread.steps) {
    for (let claim = claims[next]; claim?.call === step; claim = claims[++next]) {
      // Without an annotation, only the first use of a value is worth a look.
      const seen = claim.origin === "provided" ? seenKeys.supplied : seenKeys.mentioned;
      if (claim.derivations.some((keys) => keys.every((key) => seen.has(key)))) continue;
      unsourced.push({ ...claim, computed: seen.has(RELATIVE_DATE) && isDate(claim) });
    }
    if (next === claims.length) break;
    seenKeys.observe(step);
    if (step.kind === "call" && generated.has(step)) seenKeys.read(generated.get(step) ?? "");
  }
  return unsourced;
}

function observationOf({ call, field, value, origin, computed }: Claim): Observation {
  const certain = origin === "provided" && !computed;
  const note = certain
    ? "The field is declared as provided, so its value must come from a prompt or a result."
    : "The model may have been free to choose this value, or may have worked it out.";
  return {
    tier: certain ? "hard_defect" : "candidate",
    summary: {
      en: `${call.tool.name} was given ${field || "its input"} = ${stringifyJson(value)}, which no earlier prompt or result supplied`,
      zh: `传给“${call.tool.name}”的${field ? ` ${field}` : "输入"} = ${stringifyJson(value)} 在此前的提示词和结果中都没有出现过`,
    },
    steps: [call],
    evidence: { tool: call.tool.name, field, value, value_origin: origin ?? null, note },
    possibleFalsePositive: !certain,
  };
}

const mayBeSource = ({ en, zh }: Wording): Wording => ({
  en: `${en}, and may be the source`,
  zh: `${zh}，而参数值可能出自其中`,
});

const cancelling = (booking: string): Example => ({
  steps: [
    { type: "message", role: "user", content: "Cancel booking BK-20417." },
    { type: "tool_call", call_id: "c1", name: "cancel_booking", args: { booking } },
    { type: "tool_result", call_id: "c1", status: "ok", content: "Cancelled." },
  ],
  tools: { cancel_booking: { value_origins: { booking: "provided" } } },
});

export const hallucinatedArg: Rule = {
  id: "R3",
  findingType: "hallucinated_arg",
  title: { en: "An argument has no source", zh: "参数值没有出处" },
  explanation: {
    en:
      "A call holds a value that no earlier prompt or result supplied, so it may act on the wrong thing. " +
      "In a field declared `provided` that is a defect. Elsewhere only ids, and paths whose call failed, are checked, as candidates. " +
      "Case, width and separators may differ, and numbers and dates are compared by value. A tool's echo of its own arguments is no source. " +
      "Where the input lacks something that the agent saw, the call is reported as not checked.",
    zh: "调用中的某个值在此前的提示词和结果里都没有出现过，因此可能操作了错误的对象。字段声明为 `provided` 时算确定缺陷；其他字段只检查 ID 和调用失败的路径，算疑似问题。大小写、全半角和分隔符可以不同，数字和日期按值比较。工具回显自己的参数不算出处。如果输入缺少智能体看到过的内容，该调用记为未检查。",
  },
  tiers: ["hard_defect", "candidate"],
  dimension: "tool_accuracy",
  examples: { wrong: cancelling("BK-20471"), right: cancelling("BK-20417") },
  check(thread, context) {
    if (thread.calls.length === 0) return context.suppress("not_applicable", NO_CALLS);
    const blindSpot = firstBlindSpot(thread);
    if (blindSpot?.fromSeq === 0) return context.suppress("not_recorded", mayBeSource(blindSpot.cause));
    const unjudged = new Set<Call>();
    for (const claim of unsourcedClaimsOf(thread)) {
      if (blindSpot && claim.call.message.seq >= blindSpot.fromSeq) unjudged.add(claim.call);
      else context.report(observationOf(claim));
    }
    if (blindSpot && unjudged.size > 0)
      context.suppress("not_recorded", mayBeSource(blindSpot.cause), { steps: [...unjudged] });
    const hidden = thread.calls.filter(hidesArguments);
    if (hidden.length > 0)
      context.suppress("not_recorded", { en: "the arguments are not recorded", zh: "参数没有记录" }, { steps: hidden });
  },
};
