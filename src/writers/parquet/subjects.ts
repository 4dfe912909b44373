// What the rows are made from: the model's elements, each with those that surround it.
import type { Model } from "../../model/document.js";
import type { AnalysisRecord, AnalysisReport, Message, Part, Step, Trajectory } from "../../model/metamodel.js";
import type { Result, ThreadView } from "../../model/run/thread.js";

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
  readonly result?: Result;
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

/** By the id of the part. */
type PlacedParts = ReadonlyMap<string | undefined, PlacedPart>;

export function placeParts(messages: readonly PlacedMessage[]): PlacedParts {
  return new Map(messages.flatMap((placed) => placed.message.parts.map((part) => [part.id, { ...placed, part }])));
}

export function exchangesOf({ trajectory, steps }: ThreadView, parts: PlacedParts): Exchange[] {
  const subagents = new Map(trajectory.subagentLinks.map(({ call, child }) => [call, child]));
  return steps.flatMap((step) => {
    if (step.kind === "message") return [];
    const placed = parts.get(step.part.id) as PlacedPart;
    if (step.kind === "result") return step.call?.result === step ? [] : { ...placed, result: step };
    return { ...placed, call: step.part, result: step.result, subagent: subagents.get(step.part.id) };
  });
}

export function findingsOf({ reports }: Model, parts: PlacedParts): PlacedFinding[] {
  return reports.flatMap((report) =>
    report.records.map((record) => ({ report, record, at: parts.get(record.evidence.at(-1)) })),
  );
}
