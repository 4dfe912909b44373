// Settles a session's token counts, once its reader has finished.
import { groupBy, unlessEmpty } from "../../base/collections.js";
import type { Message } from "../../model/metamodel.js";
import { addUsage, isWhole, knownUsage, lacksCounts, unresolved } from "../../model/usage.js";
import type { SideCall, Usage } from "../../model/values.js";
import type { Thread } from "../thread.js";
import { callsOf } from "./calls.js";
import { ALL_INSIDE, type Convention, conventionOf, inclusive, mayTell } from "./conventions.js";
import { type Reconciled, reconcile } from "./reconcile.js";
import { statedCostsOf } from "./stated-costs.js";

type Counted = Pick<Message | SideCall, "model" | "usage" | "inherited">;

/** Brings each call to the model's convention, and returns the one that each model's calls had. */
function settleConventions(records: readonly Counted[]): Map<string | undefined, Convention> {
  const conventions = new Map<string | undefined, Convention>();
  if (!records.some(({ usage }) => usage && mayTell(usage))) return conventions;
  for (const [model, own] of groupBy(records, (record) => record.model)) {
    const convention = conventionOf(
      own.flatMap(({ usage }) => usage ?? []),
      ALL_INSIDE,
    );
    for (const record of own) record.usage &&= inclusive(record.usage, convention);
    conventions.set(model, convention);
  }
  return conventions;
}

const hasZero = (usage: Usage): boolean => usage.inputTokens === 0 || usage.outputTokens === 0;

/** No reply comes of no prompt, or takes no tokens to write. A gateway writes 0 where it has no count. */
function dropZeros(message: Message): void {
  const { usage, parts } = message;
  if (!usage || !hasZero(usage) || parts.length === 0) return;
  const known = { inputTokens: usage.inputTokens || undefined, outputTokens: usage.outputTokens || undefined };
  message.usage = knownUsage({ ...usage, ...known });
}

/** A model wrote a summary, and nothing here can be the record of that call. */
const lacksSummaryCall = ({ compactions, sideCalls, links }: Thread): boolean =>
  sideCalls.length + links.length === 0 &&
  compactions.some(({ at, details }) => details.semantics === "summary" && !at.inherited);

/** Records, a subagent's transcript or a summary's usage are missing. */
const lacksWork = (thread: Thread): boolean =>
  thread.gaps.size > 0 ||
  thread.links.some(({ at, details: { child } }) => !at.inherited && !child?.messages.length) ||
  lacksSummaryCall(thread);

function ownUsage(thread: Thread, coversSession: boolean): Usage | undefined {
  const { messages, sideCalls, discrepancies } = thread;
  const add = (sum: Usage | undefined, { usage, inherited }: Counted): Usage | undefined =>
    usage && !inherited ? addUsage(sum, usage) : sum;
  const total = sideCalls.reduce(add, messages.reduce(add, undefined));
  if (!total) return undefined;
  const isIncomplete =
    thread.lacksCalls ||
    unresolved(discrepancies).length > 0 ||
    messages.some(lacksCounts) ||
    sideCalls.some(({ usage, inherited }) => !inherited && !isWhole(usage)) ||
    (!coversSession && lacksWork(thread));
  total.incomplete = isIncomplete || undefined;
  return total;
}

function stateCosts(threads: readonly Thread[], reconciled: readonly Reconciled[]): void {
  const [main] = threads;
  const agrees = threads.every(({ discrepancies }) => unresolved(discrepancies).length === 0);
  const statedCosts = unlessEmpty(statedCostsOf(threads.flatMap(callsOf), reconciled, agrees));
  if (main && statedCosts) main.stated = { statedCosts, ...main.stated };
}

const needsCare = ({ usage }: Counted): boolean =>
  usage !== undefined && (hasZero(usage) || usage.statedCostUsd !== undefined || mayTell(usage));

/** Returns each thread's own usage. The first thread is the main one. */
export function settleUsage(threads: readonly Thread[]): (Usage | undefined)[] {
  const isPlain = !threads.some(({ messages, sideCalls }) => messages.some(needsCare) || sideCalls.some(needsCare));
  if (isPlain && threads.every(({ statement }) => !statement)) return threads.map((thread) => ownUsage(thread, false));
  const records = threads.flatMap(({ messages, sideCalls }): Counted[] => [
    ...messages.filter(({ usage }) => usage),
    ...sideCalls.filter(({ purpose }) => purpose !== "remainder"),
  ]);
  const conventions = settleConventions(records);
  for (const { messages } of threads) messages.forEach(dropZeros);
  const conventionFor = (model: string | undefined): Convention | undefined =>
    conventions.get(model) ?? conventions.values().next().value;
  // Subagents go first, since a session's totals hold their remainders too.
  const reconciled = threads
    .toReversed()
    .flatMap((thread) => (thread.statement ? reconcile(thread, thread.statement, threads, conventionFor) : []));
  if (reconciled.length > 0 || records.some(({ usage }) => usage?.statedCostUsd)) stateCosts(threads, reconciled);
  const coversSession = reconciled.some((each) => each.coversSession);
  return threads.map((thread) => ownUsage(thread, coversSession));
}
