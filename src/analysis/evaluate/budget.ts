import { sum } from "../../base/collections.js";
import { asNumber, asObject } from "../../base/json.js";
import type { Message } from "../../model/metamodel.js";
import type { Run } from "../../model/run/run.js";
import { type Spending, spendingOf } from "../../model/spending.js";
import type { Prices } from "../../prices/prices.js";
import type { Case } from "./case.js";
import { costIn, type Measure } from "./cost.js";
import { type Evidence, gapIn, unknown } from "./evidence.js";

function against(name: string, limit: number, { amount: exact, gap }: Measure, run: Run): Evidence {
  // Sums of decimal fractions carry binary noise.
  const amount = Number(exact.toPrecision(14));
  const [doubt, loc] = [gap ?? gapIn(run), run.threads[0].trajectory.loc];
  if (amount > limit)
    return { outcome: "fail", message: `${name}: ${doubt ? "at least " : ""}${amount}, over ${limit}.`, loc };
  if (doubt) return unknown(`${name}: not known, since ${doubt}.`);
  return { outcome: "pass", message: `${name}: ${amount}, within ${limit}.`, loc };
}

/** A trace's `final_response` is no step, and so has no counts of its own. */
const isEcho = ({ reply, trajectory }: Spending): boolean =>
  trajectory.attributes?.final_response !== undefined && reply === trajectory.messages.at(-1) && !reply?.attributes;

function tokensOf({ model, threads: [{ trajectory: main }] }: Run): Measure {
  const spent = spendingOf(model);
  if (spent.some(({ usage }) => usage?.estimated)) return { amount: 0, gap: "the agent estimated its counts" };
  const isCounted = ({ usage }: Spending): boolean =>
    usage?.inputTokens !== undefined && usage.outputTokens !== undefined;
  // What a trajectory's total holds beyond its replies covers the replies that have no counts.
  const totalled = new Set(
    spent.flatMap((each) =>
      !each.reply && !each.trajectory.sideCalls?.length && isCounted(each) ? each.trajectory : [],
    ),
  );
  const whole =
    spent.length > 0 && spent.every((each) => isCounted(each) || totalled.has(each.trajectory) || isEcho(each));
  const amount = sum(spent.map(({ usage }) => (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0)));
  const outside = asObject(asObject(main?.attributes?.metrics).tokens_outside_steps);
  const beyondSteps = (asNumber(outside.input_tokens) ?? 0) + (asNumber(outside.output_tokens) ?? 0);
  return { amount: amount + beyondSteps, gap: whole ? undefined : "the log lacks some token counts" };
}

const timeOf = (message: Message | undefined): number =>
  Date.parse(message?.timestamp?.replace(/(T[\d:.]+)$/, "$1Z") ?? "");

/** From each prompt to the end of its turn, so that the user's pauses between turns do not count. */
function latencyOf({ threads: [{ trajectory: main }] }: Run): Measure {
  const { messages = [], turns = [], attributes } = main ?? {};
  const total = asNumber(asObject(attributes?.metrics).total_latency_ms);
  if (total !== undefined) return { amount: total };
  const steps = messages.filter(({ author, attributes }) => author === "model" && attributes?.action_type);
  if (steps.length > 0) {
    const gap = steps.every(({ durationMs }) => durationMs !== undefined) ? undefined : "some steps have no latency";
    return { amount: sum(steps.map(({ durationMs = 0 }) => durationMs)), gap };
  }
  const spans = turns
    .filter(({ inherited }) => !inherited)
    .map(({ firstSeq, lastSeq }) => {
      const last = messages.slice(firstSeq, lastSeq + 1).findLast(({ author }) => author !== "harness");
      return timeOf(last) - timeOf(messages[firstSeq]);
    });
  const known = spans.filter((span) => span >= 0);
  const amount = sum(known);
  return { amount, gap: amount > 0 && known.length === spans.length ? undefined : "the log lacks some times" };
}

export function budget({ budget: limits = {} }: Case, run: Run, prices?: Prices): Evidence[] {
  const { cost, currency = "", tokens, calls, latency_ms: latency } = limits;
  return [
    cost === undefined ? [] : against(`Cost in ${currency}`, cost, costIn(currency, run, prices), run),
    tokens === undefined ? [] : against("Tokens", tokens, tokensOf(run), run),
    calls === undefined ? [] : against("Calls", calls, { amount: run.ownCalls.length }, run),
    latency === undefined ? [] : against("Latency in ms", latency, latencyOf(run), run),
  ].flat();
}
