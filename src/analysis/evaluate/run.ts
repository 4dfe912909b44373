// A session as a case sees it.
import { groupBy } from "../../base/collections.js";
import type { Model } from "../../model/document.js";
import type { Trajectory } from "../../model/metamodel.js";
import { type Call, type Trace, tracesOf } from "../../model/run/thread.js";
import type { ToolsFile } from "../../model/run/tool-spec.js";

export interface Run {
  readonly model: Model;
  readonly main?: Trajectory;
  readonly traces: readonly Trace[];
  /** Its own calls. A subagent's follow the call that started it. */
  readonly calls: readonly Call[];
  readonly partial: boolean;
  /** Why the run may have done more than the log shows. */
  readonly gap?: string;
}

export const PARTIAL = "the log was read only in part";

function callsInOrder(traces: readonly Trace[]): Call[] {
  const waiting = new Map<string | undefined, Trace>(traces.map((trace) => [trace.trajectory.id, trace]));
  const calls: Call[] = [];
  const visit = (id: string | undefined): void => {
    const trace = waiting.get(id);
    if (!trace) return;
    waiting.delete(id);
    const links = groupBy(trace.trajectory.subagentLinks, ({ call }) => call);
    for (const call of trace.calls) {
      if (!call.message.inherited) calls.push(call);
      for (const { child } of links.get(call.part.id) ?? []) visit(child);
    }
  };
  for (const { trajectory } of traces) visit(trajectory.id);
  return calls;
}

export function runOf(model: Model, tools?: ToolsFile): Run {
  const traces = tracesOf(model, tools);
  const partial = model.provenance.verdict !== "ok";
  const lacksSubagent = model.trajectories.some(({ subagentLinks }) =>
    subagentLinks.some(({ granularity, inherited }) => granularity !== "transcript" && !inherited),
  );
  const gap = partial ? PARTIAL : lacksSubagent ? "the log lacks a subagent's work" : undefined;
  return { model, main: model.trajectories[0], traces, calls: callsInOrder(traces), partial, gap };
}

export const atCall = ({ loc, part }: Call): { loc: Call["loc"]; element: string } => ({ loc, element: part.id });
