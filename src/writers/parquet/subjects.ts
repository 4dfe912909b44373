// What the rows are made from: the model's elements, each with those that surround it.
import type { Model } from "../../model/document.js";
import type { AnalysisRecord, AnalysisReport, Message, Part, Step, Trajectory } from "../../model/metamodel.js";

export interface PlacedMessage {
  readonly trajectory: Trajectory;
  /** The position of its turn in the trajectory. */
  readonly turn?: number;
  readonly step?: Step;
  readonly message: Message;
}

export interface PlacedStep extends PlacedMessage {
  readonly step: Step;
}

interface PlacedPart extends PlacedMessage {
  readonly part: Part;
}

/** A call with its result. Either may be missing; the place is that of the first that is there. */
export interface Exchange extends PlacedPart {
  readonly call?: Part;
  result?: PlacedPart;
  readonly subagent?: string;
}

export interface PlacedFinding {
  readonly report: AnalysisReport;
  readonly record: AnalysisRecord;
  /** The last part of its evidence. */
  readonly at?: PlacedPart;
}

export function placeMessages(trajectory: Trajectory): PlacedMessage[] {
  const { messages, steps, turns } = trajectory;
  const stepOf = new Map(steps.flatMap((step) => step.messages.map((id) => [id, step] as const)));
  let turn = -1;
  return messages.map((message) => {
    if (turns[turn + 1]?.firstSeq === message.seq) turn++;
    return { trajectory, turn: turn < 0 ? undefined : turn, step: stepOf.get(message.id), message };
  });
}

export function opensStep(placed: PlacedMessage): placed is PlacedStep {
  return placed.step?.messages[0] === placed.message.id;
}

export function placeParts(placed: PlacedMessage): PlacedPart[] {
  return placed.message.parts.map((part) => ({ ...placed, part }));
}

export function exchangesOf({ trajectories }: Model, parts: readonly PlacedPart[]): Exchange[] {
  const links = trajectories.flatMap(({ subagentLinks }) => subagentLinks);
  const subagents = new Map(links.map(({ call, child }) => [call, child]));
  const exchanges = new Map<string | undefined, Exchange>();
  for (const placed of parts) {
    const { part } = placed;
    if (part.partType === "tool_use")
      exchanges.set(part.id, { ...placed, call: part, subagent: subagents.get(part.id) });
    if (part.partType !== "tool_result") continue;
    const asked = exchanges.get(part.call);
    if (asked && !asked.result) asked.result = placed;
    else exchanges.set(part.id, { ...placed, result: placed });
  }
  return [...exchanges.values()];
}

export function findingsOf({ reports }: Model, parts: readonly PlacedPart[]): PlacedFinding[] {
  const byId = new Map<string | undefined, PlacedPart>(parts.map((placed) => [placed.part.id, placed]));
  return reports.flatMap((report) =>
    report.records.map((record) => ({ report, record, at: byId.get(record.evidence.at(-1)) })),
  );
}
