// Puts a trace's spans in order, and finds the one span that stands for each model call and each tool run.
import { getOrCreate } from "../../../base/collections.js";
import { type Block, callsIn } from "../../../builder/parts.js";
import { knownUsage } from "../../../model/usage.js";
import { signatureOf, textIn } from "./keys.js";
import type { Quoted, Span } from "./span.js";

export interface Node {
  /** Includes what its wrappers or a duplicate span add. */
  span: Span;
  /** Its index in start order. */
  readonly order: number;
  parent?: Node;
  /** The nearest ancestor of each kind. `agent` and `wrapper` (a model span) are not inherited through a tool. */
  tool?: Node;
  agent?: Node;
  wrapper?: Node;
  /** How many model calls it wraps. */
  wrapped: number;
  hasUsageBelow?: boolean;
  /** Another span stands for the same work. */
  repeats?: boolean;
}

function inTimeOrder(spans: readonly Span[]): Node[] {
  let start = 0n;
  const timed = spans.map((span) => {
    start = span.start ?? start;
    return { span, start, end: span.end ?? start };
  });
  timed.sort((a, b) => Number(a.start - b.start) || Number(a.end - b.end));
  return timed.map(({ span }, order) => ({ span, order, wrapped: 0 }));
}

/** Links the nodes and lists them parents first. A loop of parents is cut. */
function link(nodes: readonly Node[]): Node[] {
  const byId = new Map<string | undefined, Node>(nodes.map((node) => [node.span.id, node]));
  const seen = new Set<Node>();
  const listed = new Set<Node>();
  for (const first of nodes) {
    const path: Node[] = [];
    for (let node: Node | undefined = first; node && !seen.has(node); node = byId.get(node.span.parentId)) {
      seen.add(node);
      path.push(node);
    }
    for (const node of path.reverse()) {
      const parent = byId.get(node.span.parentId);
      if (parent && listed.has(parent)) setParent(parent, node);
      listed.add(node);
    }
  }
  return [...listed];
}

function setParent(parent: Node, node: Node): void {
  const { kind } = parent.span;
  node.parent = parent;
  node.tool = kind === "tool" ? parent : parent.tool;
  if (kind === "tool") return;
  node.agent = kind === "agent" ? parent : parent.agent;
  node.wrapper = kind === "model" ? parent : parent.wrapper;
}

const orElse = <Item>(own?: readonly Item[], other?: readonly Item[]): readonly Item[] | undefined =>
  own?.length ? own : other;

/** `span`, with what it lacks taken from another record of the same work. */
function completed(span: Span, other: Span): Span {
  return {
    ...span,
    model: span.model ?? other.model,
    usage: knownUsage(span.usage) ?? other.usage,
    input: orElse(span.input, other.input),
    inherited: span.input?.length ? span.inherited : other.inherited,
    output: orElse(span.output, other.output),
    stopReason: span.stopReason ?? other.stopReason,
    offeredTools: orElse(span.offeredTools, other.offeredTools),
  };
}

function foldWrappers(parentsFirst: readonly Node[]): void {
  for (const node of parentsFirst.toReversed()) {
    const { span, parent, wrapper } = node;
    if (span.kind === "model" && wrapper) wrapper.wrapped += node.wrapped || 1;
    if (parent && (node.hasUsageBelow || knownUsage(span.usage))) parent.hasUsageBelow = true;
  }
  for (const node of parentsFirst) {
    if (node.span.kind !== "model") continue;
    node.repeats = node.wrapped > 0;
    if (node.wrapper?.wrapped === 1) node.span = completed(node.span, node.wrapper.span);
  }
}

/** A tool span straight inside one of the same name and call is a second record of that run. */
function foldNestedRuns(parentsFirst: readonly Node[]): void {
  for (const node of parentsFirst.toReversed()) {
    const outer = node.tool;
    const [own, other] = [node.span.tool, outer?.span.tool];
    if (node.span.kind !== "tool" || node.agent || !outer || !own || own.name !== other?.name) continue;
    if (own.callId && other?.callId && own.callId !== other.callId) continue;
    node.repeats = true;
    const tool = {
      name: own.name,
      callId: other?.callId ?? own.callId,
      arguments: other?.arguments ?? own.arguments,
      output: other?.output ?? own.output,
    };
    outer.span = { ...outer.span, tool, error: outer.span.error ?? node.span.error };
  }
}

const partsIn = (messages: readonly Quoted[] = []): Block[] =>
  messages.flatMap((quoted) => ("parts" in quoted ? quoted.parts : []));

const hasCallIds = ({ input, output }: Span): boolean =>
  callsIn([...partsIn(output), ...partsIn(input)]).some(({ callId }) => callId);

/** Two instrumentors record one call at the same time and with the same answer, under two names or one without ids. */
function foldDuplicates(nodes: readonly Node[]): void {
  const byAnswer = new Map<string, Node>();
  for (const node of nodes) {
    const { span } = node;
    const parts = partsIn(span.output);
    if (span.kind !== "model" || node.repeats || parts.length === 0) continue;
    const answer = signatureOf(
      textIn(parts),
      callsIn(parts).map((call) => [call.toolName, call.arguments]),
    );
    const prev = getOrCreate(byAnswer, answer, () => node);
    const { end, name } = prev.span;
    const overlaps = span.start !== undefined && end !== undefined && span.start < end;
    if (overlaps && (name !== span.name || hasCallIds(span) !== hasCallIds(prev.span))) {
      node.repeats = true;
      // A history without ids would not be seen to repeat the calls that have them.
      prev.span = hasCallIds(span) ? completed(span, prev.span) : completed(prev.span, span);
    } else byAnswer.set(answer, node);
  }
}

/** The spans in the order in which they started. Their ids must differ. */
export function treeOf(spans: readonly Span[]): Node[] {
  const nodes = inTimeOrder(spans);
  const parentsFirst = link(nodes);
  foldWrappers(parentsFirst);
  foldNestedRuns(parentsFirst);
  foldDuplicates(nodes);
  return nodes;
}
