// A session as one flat list, so that only the rows on screen need to be drawn.
import { getOrCreate, groupBy } from "../../../src/base/collections.js";
import { asName, asObject } from "../../../src/base/json.js";
import type { Model } from "../../../src/model/document.js";
import { isPrompt, textOf } from "../../../src/model/messages.js";
import type { CompactionRecord, Message, Part, SubagentLink, Trajectory, Turn } from "../../../src/model/metamodel.js";
import { describeLoc, type Loc } from "../../../src/model/values.js";
import { type Gap, type GapAnchor, gapsOf } from "./gaps.js";
import { resultsByCall, segmentsOf } from "./segments.js";

type Content =
  | { readonly kind: "session" }
  | { readonly kind: "turn"; readonly turn: Turn; readonly number: number }
  | { readonly kind: "compaction"; readonly record: CompactionRecord }
  | { readonly kind: "inherited" | "abandoned"; readonly messages: number }
  | { readonly kind: "subagent"; readonly name?: string; readonly task?: string; readonly messages?: number }
  | { readonly kind: "gap"; readonly gap: Gap }
  | {
      readonly kind: "part";
      readonly message: Message;
      /** Absent for a message that has none. */
      readonly part?: Part;
      readonly results: readonly Part[];
      readonly opensMessage: boolean;
    };

export type Row = Content & {
  readonly index: number;
  /** The subagent, inherited history or abandoned branch that it lies in. */
  readonly group?: Row;
};
export type RowOf<Kind extends Row["kind"]> = Row & { readonly kind: Kind };

export interface Outline {
  /** The first stands for the session as a whole. */
  readonly rows: readonly Row[];
  /** The row that shows each message and each part. */
  readonly byId: ReadonlyMap<string, Row>;
  /** The message that holds each part. */
  readonly owners: ReadonlyMap<string, Message>;
  /** The mark of each gap, by `recordOf` its places. */
  readonly gaps: ReadonlyMap<string, Row>;
}

/** Equal for the places in one line or row. */
export const recordOf = (loc: Loc): string =>
  describeLoc((loc.line ?? loc.row) === undefined ? loc : { ...loc, pointer: undefined });

/** The few words with which the call describes it, or else the prompt that it was given. */
export function taskOf({ messages }: Trajectory, call: Part | undefined): string | undefined {
  const prompt = messages.find((message) => isPrompt(message) && !message.inherited);
  return asName(asObject(call?.arguments).description) ?? (prompt && textOf(prompt));
}

/** What the parts of one thread are joined to, by the id of a call. */
interface Joins {
  readonly results: ReadonlyMap<string | undefined, readonly Part[]>;
  readonly links: ReadonlyMap<string | undefined, readonly SubagentLink[]>;
}

class OutlineBuilder implements Outline {
  readonly rows: Row[] = [];
  readonly byId = new Map<string, Row>();
  readonly owners = new Map<string, Message>();
  readonly gaps = new Map<string, Row>();
  private readonly anchored: ReadonlyMap<GapAnchor, readonly Gap[]>;
  private readonly unplaced: Map<string | undefined, Trajectory>;
  private readonly names: ReadonlyMap<string, string | undefined>;

  constructor(model: Model) {
    const { trajectories, agents } = model;
    this.anchored = gapsOf(model);
    this.unplaced = new Map(trajectories.map((thread) => [thread.id, thread]));
    this.names = new Map(agents.flatMap((agent) => agent.trajectories.map((id) => [id, agent.name] as const)));
    this.add({ kind: "session" });
    this.addGaps(undefined);
    if (trajectories[0]) this.addThread(trajectories[0]);
    for (const thread of this.unplaced.values()) this.addSubagent(thread);
  }

  private add(content: Content, group?: Row): Row {
    const row = Object.assign(content, { index: this.rows.length, group });
    this.rows.push(row);
    return row;
  }

  private addGaps(anchor: GapAnchor, group?: Row): void {
    for (const gap of this.anchored.get(anchor) ?? []) {
      const row = this.add({ kind: "gap", gap }, group);
      for (const loc of gap.locs) getOrCreate(this.gaps, recordOf(loc), () => row);
    }
  }

  private addSubagent(thread: Trajectory, group?: Row, call?: Part): void {
    const [name, task] = [this.names.get(thread.id), taskOf(thread, call)];
    this.addThread(thread, this.add({ kind: "subagent", name, task, messages: thread.messages.length }, group));
  }

  private addSubagents(links: readonly SubagentLink[] = [], group?: Row, call?: Part): void {
    for (const link of links) {
      const thread = this.unplaced.get(link.child);
      if (this.anchored.has(link)) this.addGaps(link, group);
      else if (link.child === undefined) this.add({ kind: "subagent" }, group);
      // A subagent that was resumed has a link for each start, and is shown under the first.
      if (thread) this.addSubagent(thread, group, links.length === 1 ? call : undefined);
    }
  }

  private addCompactions(records: readonly CompactionRecord[] | undefined, group?: Row): void {
    for (const record of records ?? []) this.add({ kind: "compaction", record }, group);
  }

  private addMessage(message: Message, { results, links }: Joins, group?: Row): void {
    for (const { id } of message.parts) this.owners.set(id, message);
    const own = message.parts.filter(({ id }) => !this.byId.has(id));
    for (const part of own) {
      const answers = results.get(part.id) ?? [];
      const row = this.add({ kind: "part", message, part, results: answers, opensMessage: part === own[0] }, group);
      for (const { id } of [part, ...answers]) this.byId.set(id, row);
      this.addSubagents(links.get(part.id), group, part);
    }
    const first = message.parts[0] && this.byId.get(message.parts[0].id);
    this.byId.set(message.id, first ?? this.add({ kind: "part", message, results: [], opensMessage: true }, group));
  }

  private addThread(thread: Trajectory, outer?: Row): void {
    this.unplaced.delete(thread.id);
    const joins = { results: resultsByCall(thread), links: groupBy(thread.subagentLinks, ({ call }) => call) };
    const compactions = groupBy(thread.compactionRecords, ({ atSeq }) => Math.min(atSeq, thread.messages.length));
    const numbered = outer && thread.turns.length === 1 ? [] : thread.turns;
    const turns = new Map(numbered.map((turn, index) => [turn.firstSeq, { turn, number: index + 1 }]));
    for (const { kind, messages } of segmentsOf(thread.messages)) {
      const group = kind ? this.add({ kind, messages: messages.length }, outer) : outer;
      for (const message of messages) {
        this.addGaps(message, group);
        this.addCompactions(compactions.get(message.seq), group);
        const turn = turns.get(message.seq);
        if (turn) this.add({ kind: "turn", ...turn }, group);
        this.addMessage(message, joins, group);
      }
    }
    this.addCompactions(compactions.get(thread.messages.length), outer);
    this.addSubagents(joins.links.get(undefined), outer);
    this.addGaps(thread, outer);
  }
}

export function outlineOf(model: Model): Outline {
  return new OutlineBuilder(model);
}

/** The groups that a row lies in, from the innermost. */
export function groupsOf(row: Row): Row[] {
  const groups: Row[] = [];
  for (let group = row.group; group; group = group.group) groups.push(group);
  return groups;
}

/** The rows that are not inside a closed group. */
export function shownRows(rows: readonly Row[], opened: ReadonlySet<unknown>): Row[] {
  const showing = new Set<Row | undefined>([undefined]);
  return rows.filter((row) => {
    if (!showing.has(row.group)) return false;
    if (opened.has(row)) showing.add(row);
    return true;
  });
}
