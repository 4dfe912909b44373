// Turns the spans of one trace into a session, in which every message, call and token counts once.
import { type Fate, MAPPED, noise, REPEATED, unknown } from "../../../builder/fate.js";
import type { SessionBuilder } from "../../../builder/session.js";
import type { Thread } from "../../../builder/thread.js";
import { byModel } from "../../../builder/usage/totals.js";
import { knownUsage } from "../../../model/usage.js";
import { type Conversation, keyed } from "./conversation.js";
import { agentNameOf, Conversations } from "./conversations.js";
import { omissionsOf } from "./omissions.js";
import { pairRuns } from "./pairing.js";
import type { Span } from "./span.js";
import { timeOf } from "./time.js";
import { type Node, treeOf } from "./tree.js";
import { type CallsBySpan, ThreadWriter } from "./write.js";

/** The grades of a face whose file is read as traces. */
export const TRACE_GRADES = { SubagentLink: "derivable" } as const;

export const NOISE_SPAN = noise("plumbing-span");

const hasMessages = ({ input, output }: Span): boolean => Boolean(input?.length || output?.length);
const isModelCall = ({ span, repeats }: Node): boolean => span.kind === "model" && !repeats;

/** Its usage is the total of several model calls, none of which has usage of its own. */
const holdsOnlyTotal = ({ span, wrapped, hasUsageBelow }: Node): boolean =>
  !hasUsageBelow && (span.kind === "agent" || wrapped > 1);

/** The innermost span counts, since it is the nearest to the provider. */
function compareWrapper(thread: Thread, { span, wrapper, repeats }: Node): void {
  if (span.kind !== "model" || repeats || wrapper?.wrapped !== 1) return;
  const [stated, counted] = [wrapper.span.usage?.inputTokens, span.usage?.inputTokens];
  if (stated && counted && stated !== counted)
    thread.discrepancies.push({ count: "inputTokens", stated, counted, cause: "wrapper", loc: wrapper.span.loc });
}

export const hasAgentData = (span: Span): boolean => (span.kind !== "other" && !span.onlyGroups) || hasMessages(span);

/** An exporter that retries writes a span twice. The later copy counts. */
function distinct(session: SessionBuilder, spans: readonly Span[]): Span[] {
  const byId = new Map<string, Span>();
  for (const span of spans) {
    const earlier = byId.get(span.id);
    if (earlier) session.account(earlier.loc, REPEATED);
    byId.set(span.id, span);
  }
  return [...byId.values()];
}

/** If no model call has messages, the conversation is read from the outermost span that has some. */
function fallbackSpanOf(nodes: readonly Node[]): Node | undefined {
  if (nodes.some((node) => isModelCall(node) && hasMessages(node.span))) return undefined;
  const candidates = nodes.filter((node) => node.span.kind !== "tool" && !node.tool && hasMessages(node.span));
  return candidates.find(({ parent }) => !parent) ?? candidates[0];
}

function gather(nodes: readonly Node[], fallback: Node | undefined): { all: Conversation[]; paired: Set<Node> } {
  const conversations = new Conversations();
  const runs = nodes.filter(({ span, repeats }) => !repeats && (span.kind === "tool" || span.tool));
  const surrounding = new Map<Node, Conversation | undefined>();
  const fromFallback = fallback && conversations.getOrCreate(fallback);
  if (fallback) fromFallback?.addHistory(fallback, keyed(fallback.span.input));
  for (const node of nodes) {
    if (isModelCall(node)) conversations.addModelCall(node);
    else if (node.span.kind === "tool") surrounding.set(node, conversations.around(node));
  }
  if (fallback) fromFallback?.addHistory(fallback, keyed(fallback.span.output), nodes.length);
  const paired = pairRuns(
    conversations.all.flatMap(({ entries }) => entries),
    runs,
  );
  for (const run of runs) {
    if (run.span.kind !== "tool" || paired.has(run)) continue;
    (surrounding.get(run) ?? conversations.getOrCreate(run)).unpairedRuns.push(run);
  }
  return { all: conversations.all, paired };
}

/** Of the conversations that no tool and no other agent started, the one with the most model calls. */
function mainOf(all: readonly Conversation[]): Conversation | undefined {
  const outside = all.filter(({ first }) => !first.tool);
  const agents = new Set(outside.flatMap(({ first }) => first.agent ?? []));
  const top = outside.filter(({ first: { agent } }) => !agent?.agent || !agents.has(agent.agent));
  return top.reduce((best, other) => (best && best.modelCalls >= other.modelCalls ? best : other), top[0] ?? all[0]);
}

function writeAll(session: SessionBuilder, all: readonly Conversation[]): Map<Node | undefined, Thread> {
  const main = mainOf(all);
  const placed: CallsBySpan = new Map();
  const byAgent = new Map<Node | undefined, Thread>();
  const threads = all.map((conversation) => {
    const { first } = conversation;
    const thread = conversation === main ? session.main : session.subagent(first.span.loc);
    thread.name = agentNameOf(first);
    if (conversation.modelCalls === 0) thread.model = first.agent?.span.model ?? first.span.model;
    if (first.agent && (conversation === main || !byAgent.has(first.agent))) byAgent.set(first.agent, thread);
    new ThreadWriter(session, thread, conversation, placed).write();
    return { first, thread };
  });
  for (const { first, thread } of threads) {
    if (thread === session.main) continue;
    const start = first.tool && placed.get(first.tool);
    const parent = start?.thread ?? byAgent.get(first.agent?.agent) ?? session.main;
    parent.link({ loc: first.span.loc }, { child: thread, call: start?.call });
  }
  return byAgent;
}

function fateOf({ span, repeats }: Node, isFallback: boolean, isPaired: boolean): Fate {
  const { kind, input = [], output = [], strayKey } = span;
  if (repeats) return REPEATED;
  // The messages of any other span are not read, so their keys do not matter.
  if (kind !== "model" && kind !== "tool" && !isFallback) return kind === "agent" || isPaired ? MAPPED : NOISE_SPAN;
  const inMessages = [...input, ...output].flatMap((item) =>
    item.role === "unknown" && item.isKey ? [item.name] : [],
  );
  const key = inMessages[0] ?? strayKey;
  return key === undefined ? MAPPED : unknown(key, "field");
}

/** An export may leave out the top of a trace, or its infrastructure. A hole above a call, below the top, is neither. */
function reportGaps(thread: Thread, nodes: readonly Node[]): void {
  const rooted = new Set(nodes.flatMap(({ parent }) => (parent && !parent.span.parentId ? [parent.span.traceId] : [])));
  const ids = new Set(nodes.map(({ span }) => span.id));
  for (const { kind, parentId, traceId, loc } of nodes.map(({ span }) => span)) {
    if ((kind !== "model" && kind !== "tool") || !parentId || ids.has(parentId) || !rooted.has(traceId)) continue;
    ids.add(parentId);
    thread.gap(loc, {
      en: "the trace lacks the span that it names as its parent",
      zh: "追踪记录中没有它所指向的上级 span",
    });
  }
}

/** Reads the traces of one run into `session`, and enters each of its spans in the ledger. */
export function readTrace(session: SessionBuilder, spans: readonly Span[]): void {
  const nodes = treeOf(distinct(session, spans));
  const fallback = fallbackSpanOf(nodes);
  const { all, paired } = gather(nodes, fallback);
  const byAgent = writeAll(session, all);
  reportGaps(session.main, nodes);
  session.capabilities = { ...session.capabilities, ...omissionsOf(all) };
  for (const node of nodes) {
    const { span } = node;
    for (const { name, schema, description } of span.offeredTools ?? [])
      session.declareTool(span.loc, name, schema, description);
    if (holdsOnlyTotal(node)) {
      const thread = byAgent.get(span.kind === "agent" ? node : node.agent) ?? session.main;
      const total = { usage: knownUsage(span.usage), cost: span.usage?.statedCostUsd };
      thread.statement = { loc: span.loc, totals: byModel([...(thread.statement?.totals ?? []), total]) };
    }
    compareWrapper(session.main, node);
    session.account(span.loc, fateOf(node, node === fallback, paired.has(node)));
  }
  const sessionId = spans.find((span) => span.sessionId)?.sessionId;
  if (sessionId) session.main.attributes = { ...session.main.attributes, sessionId };
  const lastTrace = nodes.filter(({ span }) => span.traceId === nodes.at(-1)?.span.traceId);
  if (lastTrace.some(({ parent, span }) => !parent && span.error && span.kind !== "tool"))
    session.main.turnEnd = "error";
  session.id ??= spans[0]?.traceId;
  session.facts.startedAt ??= timeOf(nodes[0]?.span.start);
}
