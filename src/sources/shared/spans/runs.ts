// Joins the traces of one run. Without a parent span each model call is a trace, which quotes all those before it.
import { getOrCreate } from "../../../base/collections.js";
import type { Fate } from "../../../builder/fate.js";
import type { Loc } from "../../../model/values.js";
import { fingerprintsOf } from "./fingerprints.js";
import { keysOf, textIn } from "./keys.js";
import type { Span } from "./span.js";

export interface Trace {
  readonly loc: Loc;
  readonly spans: readonly Span[];
  /** The fates of the records among its spans that are not spans. */
  readonly fates: readonly (readonly [Loc, Fate])[];
}

/** How far to look for a run's next trace: about this many characters of messages, or 1,000 small traces. */
const WINDOW = 16_000_000;
const LEAST_SIZE = WINDOW / 1000;
const SPAN_SIZE = 500;

interface BufferedTrace {
  trace: Trace;
  readonly position: number;
  readonly start: bigint;
  readonly size: number;
  readonly sessionId?: string;
  /** The fingerprint of each model call's whole input with its output. */
  readonly recorded: ReadonlySet<string>;
  /** The fingerprints of the history that it begins with and did not record, shortest first. */
  readonly quoted: readonly string[];
}

interface TraceChain {
  readonly members: BufferedTrace[];
  /** The latest member with a reply. Only that can be continued. */
  tip: BufferedTrace;
}

/** A span's share of the window, apart from a model call's messages, which are measured separately. */
function sizeBesideCalls({ kind, tool, input = [], output = [] }: Span): number {
  const messages = kind === "model" ? [] : [...input, ...output];
  const keys = messages.flatMap(keysOf);
  return keys.reduce((sum, key) => sum + key.length, SPAN_SIZE + textIn(tool?.output).length);
}

function toBuffered(trace: Trace, position: number): BufferedTrace {
  const calls = trace.spans.filter(({ kind }) => kind === "model");
  calls.sort((a, b) => Number((a.start ?? 0n) - (b.start ?? 0n)));
  const recorded = new Set<string>();
  let quoted: string[] = [];
  let size = trace.spans.reduce((sum, span) => sum + sizeBesideCalls(span), 0);
  for (const { input = [], output = [] } of calls) {
    const answer = output.filter(({ role }) => role === "assistant" || role === "tool");
    const fingerprints = fingerprintsOf([...input, ...answer]);
    const history: string[] = [];
    for (const [digest, length] of fingerprints.replies) {
      if (length <= input.length) history.push(digest);
      else if (input.length > 0) recorded.add(digest);
    }
    if (quoted.length === 0) quoted = history.filter((digest) => !recorded.has(digest));
    size += fingerprints.size;
  }
  const sessionId = trace.spans.find((span) => span.sessionId)?.sessionId;
  return {
    trace,
    position,
    start: calls[0]?.start ?? 0n,
    size: Math.max(size, LEAST_SIZE),
    sessionId,
    recorded,
    quoted,
  };
}

function inheriting(span: Span, digest: string): Span {
  const length = span.input && fingerprintsOf(span.input).replies.get(digest);
  return length ? { ...span, inherited: Math.max(length, span.inherited ?? 0) } : span;
}

/** A trace that branches from an already continued reply starts a new run, and inherits the history up to it. */
function chainsOf(buffer: readonly BufferedTrace[]): TraceChain[] {
  const runs: TraceChain[] = [];
  const known = new Set<string>();
  const tips = new Map<string, { run: TraceChain; tip: BufferedTrace }[]>();
  // Exports may list the newest first, and times may be equal or absent.
  for (const member of buffer.toSorted((a, b) => Number(a.start - b.start) || a.quoted.length - b.quoted.length)) {
    const { trace, recorded, sessionId = "" } = member;
    const origin = member.quoted.findLast((digest) => known.has(digest));
    const candidates = (origin && tips.get(origin + sessionId)) || [];
    while (candidates.at(-1)?.tip !== candidates.at(-1)?.run.tip) candidates.pop();
    const run = candidates.at(-1)?.run ?? { members: [], tip: member };
    if (run.members.length === 0) {
      runs.push(run);
      if (origin) member.trace = { ...trace, spans: trace.spans.map((span) => inheriting(span, origin)) };
    }
    run.members.push(member);
    for (const digest of recorded) {
      run.tip = member;
      known.add(digest);
      getOrCreate(tips, digest + sessionId, () => []).push({ run, tip: member });
    }
  }
  return runs.sort((a, b) => (a.members[0]?.position ?? 0) - (b.members[0]?.position ?? 0));
}

function joined({ members, tip }: TraceChain): Trace {
  if (members.length === 1) return tip.trace;
  // A span's id is unique only within its trace.
  const spans = members.flatMap(({ trace, position }) =>
    trace.spans.map((span) => ({
      ...span,
      id: `${position} ${span.id}`,
      parentId: span.parentId && `${position} ${span.parentId}`,
    })),
  );
  return { loc: (members[0] ?? tip).trace.loc, spans, fates: members.flatMap(({ trace }) => trace.fates) };
}

/** The traces, with each joined to the one whose whole input and output it quotes. */
export function* runsOf(traces: Iterable<Trace>): Generator<Trace, void> {
  let buffer: BufferedTrace[] = [];
  let position = 0;
  let windowStart = 0;
  let size = 0;
  for (const trace of traces) {
    const member = toBuffered(trace, position++);
    buffer.push(member);
    size += member.size;
    if (size < WINDOW) continue;
    const runs = chainsOf(buffer);
    buffer = [];
    for (const run of runs) {
      if (run.members.every((other) => other.position < windowStart)) yield joined(run);
      else for (const other of run.members) buffer.push(other);
    }
    windowStart = position;
    size = 0;
  }
  for (const run of chainsOf(buffer)) yield joined(run);
}
