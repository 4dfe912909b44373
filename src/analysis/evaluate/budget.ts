import { sum } from "../../base/collections.js";
import type { Message } from "../../model/metamodel.js";
import type { Run } from "../../model/run/run.js";
import { type Spending, spendingOf } from "../../model/spending.js";
import { costOfSession } from "../../prices/cost.js";
import type { Prices } from "../../prices/prices.js";
import type { Case } from "./case.js";
import { type Evidence, gapIn, unknown } from "./evidence.js";

/** With a gap, the amount is only a lower bound. */
interface Measure {
  readonly amount: number;
  readonly gap?: string;
}

function against(name: string, limit: number, { amount: exact, gap }: Measure, run: Run): Evidence {
  // Sums of decimal fractions carry binary noise.
  const amount = Number(exact.toPrecision(14));
  const [doubt, loc] = [gap ?? gapIn(run), run.threads[0].trajectory.loc];
  if (amount > limit)
    return { outcome: "fail", message: `${name}: ${doubt ? "at least " : ""}${amount}, over ${limit}.`, loc };
  if (doubt) return unknown(`${name}: not known, since ${doubt}.`);
  return { outcome: "pass", message: `${name}: ${amount}, within ${limit}.`, loc };
}

/** Amounts in another currency are never converted. */
function costIn(currency: string, run: Run, prices?: Prices): Measure {
  const wanted = currency.toUpperCase();
  const stated = run.threads[0].trajectory.statedCosts?.find((cost) => cost.currency === wanted);
  if (stated)
    return { amount: stated.amount ?? 0, gap: stated.complete ? undefined : `some steps have no cost in ${currency}` };
  const cost = costOfSession(run, prices);
  if (cost.currency.toUpperCase() !== wanted)
    return { amount: 0, gap: `there are no prices in ${currency}; give them with --prices` };
  return { amount: cost.amount ?? 0, gap: cost.complete ? undefined : "some calls have no known price or token count" };
}

function tokensOf({ model }: Run): Measure {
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
    spent.length > 0 && spent.every((each) => isCounted(each) || totalled.has(each.trajectory) || each.reply?.derived);
  const amount = sum(spent.map(({ usage }) => (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0)));
  return { amount, gap: whole ? undefined : "the log lacks some token counts" };
}

const timeOf = (message: Message | undefined): number =>
  Date.parse(message?.timestamp?.replace(/(T[\d:.]+)$/, "$1Z") ?? "");

/** From each prompt to the end of its turn, so that the user's pauses between turns do not count. */
function latencyOf({ threads: [main] }: Run): Measure {
  const { messages, turns, statedLatency: stated } = main.trajectory;
  if (stated) return { amount: stated.amount ?? 0, gap: stated.complete ? undefined : "some steps have no latency" };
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
