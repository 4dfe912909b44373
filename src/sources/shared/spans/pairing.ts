// Joins tool spans to the calls that models made: by id, then by name and arguments, then by name, each call once.
import { getOrCreate } from "../../../base/collections.js";
import { unwrapJson } from "../../../base/json.js";
import type { Call, SpanMessage } from "./conversation.js";
import { signatureOf } from "./keys.js";
import type { ToolRun } from "./span.js";
import type { Node } from "./tree.js";

interface MatchRule {
  keyOf(run: ToolRun): string | undefined;
  /** Whether a call may be taken that seems to come after the run, as it does where clocks differ. */
  readonly anyTime?: boolean;
  /** A weak match: it skips calls from a history older than the run, and calls whose id differs. */
  readonly isGuess?: boolean;
}

const RULES: readonly MatchRule[] = [
  { keyOf: (run) => run.callId },
  { keyOf: (run) => run.callId, anyTime: true },
  { keyOf: (run) => signatureOf(run.name, unwrapJson(run.arguments)) },
  { keyOf: (run) => run.name, isGuess: true },
];

const asRun = ({ part }: Call): ToolRun => ({ name: part.toolName, callId: part.callId, arguments: part.arguments });

function pairBy(rule: MatchRule, entries: readonly SpanMessage[], runs: readonly Node[], paired: Set<Node>): void {
  const waiting = new Map<string | undefined, Call[]>();
  const offer = ({ calls }: SpanMessage): void => {
    for (const call of calls.toReversed())
      if (!call.run) getOrCreate(waiting, rule.keyOf(asRun(call)), () => []).push(call);
  };
  let next = 0;
  for (const node of runs) {
    const run = node.span.tool ?? {};
    const key = paired.has(node) ? undefined : rule.keyOf(run);
    if (key === undefined) continue;
    for (let entry = entries[next]; entry && (rule.anyTime || entry.after < node.order); entry = entries[++next]) {
      if (!rule.isGuess || entry.isAnswer || entry.before > node.order) offer(entry);
    }
    const calls = waiting.get(key);
    const call = calls?.at(-1);
    if (!call || (rule.isGuess && run.callId && call.part.callId)) continue;
    calls?.pop();
    call.run = node;
    paired.add(node);
  }
}

/** Sets `run` on each call that has one, and gives the spans that were taken. `runs` are in time order. */
export function pairRuns(entries: readonly SpanMessage[], runs: readonly Node[]): Set<Node> {
  const asking = entries.filter(({ calls }) => calls.length > 0).sort((a, b) => a.after - b.after);
  const paired = new Set<Node>();
  const declared = runs.filter(({ span }) => span.kind === "tool");
  for (const candidates of [declared, runs]) for (const rule of RULES) pairBy(rule, asking, candidates, paired);
  return paired;
}
