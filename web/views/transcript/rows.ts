// A session as one flat list, so that only the rows on screen need to be drawn.
import { groupBy } from "../../../src/base/collections.js";
import type { Model } from "../../../src/model/document.js";
import type { CompactionRecord, Message, Part, SubagentLink, Trajectory, Turn } from "../../../src/model/metamodel.js";

export type Content =
  | { readonly kind: "session" }
  | { readonly kind: "turn"; readonly turn: Turn; readonly number: number }
  | { readonly kind: "compaction"; readonly record: CompactionRecord }
  | { readonly kind: "inherited" | "abandoned"; messages: number }
  | { readonly kind: "subagent"; readonly name?: string; readonly messages?: number }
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
}

function asideOf({ inherited, abandoned }: Message): "inherited" | "abandoned" | undefined {
  if (abandoned) return "abandoned";
  return inherited ? "inherited" : undefined;
}

/** The results that can stand beside their calls, by call. One on another branch stays where it happened. */
function resultsByCall({ messages }: Trajectory): Map<string | undefined, Part[]> {
  const callers = new Map<string | undefined, Message>();
  const results: Part[] = [];
  for (const message of messages) {
    for (const part of message.parts) {
      if (part.partType === "tool_use") callers.set(part.id, message);
      const caller = callers.get(part.call);
      if (caller && asideOf(caller) === asideOf(message)) results.push(part);
    }
  }
  return groupBy(results, ({ call }) => call);
}

export function outlineOf({ trajectories, agents }: Model): Outline {
  const rows: Row[] = [];
  const byId = new Map<string, Row>();
  const unplaced = new Map<string | undefined, Trajectory>(trajectories.map((thread) => [thread.id, thread]));
  const names = new Map(agents.flatMap((agent) => agent.trajectories.map((id) => [id, agent.name] as const)));

  function add<Added extends Content>(content: Added, group?: Row): Added & Row {
    const row = Object.assign(content, { index: rows.length, group });
    rows.push(row);
    return row;
  }

  function addSubagent(child: SubagentLink["child"], group?: Row): void {
    const thread = unplaced.get(child);
    // A subagent that was resumed has a link for each start, and is shown under the first.
    if (child !== undefined && !thread) return;
    const head = add(
      { kind: "subagent", name: thread && names.get(thread.id), messages: thread?.messages.length },
      group,
    );
    if (thread) addThread(thread, head);
  }

  function addThread(thread: Trajectory, outer?: Row): void {
    unplaced.delete(thread.id);
    const results = resultsByCall(thread);
    const links = groupBy(thread.subagentLinks, ({ call }) => call);
    const compactions = groupBy(thread.compactionRecords, ({ atSeq }) => Math.min(atSeq, thread.messages.length));
    const turns = new Map(thread.turns.map((turn, index) => [turn.firstSeq, { turn, number: index + 1 }]));
    let aside: RowOf<"inherited" | "abandoned"> | undefined;
    for (const message of thread.messages) {
      const kind = asideOf(message);
      if (kind !== aside?.kind) aside = kind && add({ kind, messages: 0 }, outer);
      if (aside) aside.messages++;
      const group = aside ?? outer;
      for (const record of compactions.get(message.seq) ?? []) add({ kind: "compaction", record }, group);
      const turn = turns.get(message.seq);
      if (turn && (!outer || turns.size > 1)) add({ kind: "turn", ...turn }, group);
      let opensMessage = true;
      for (const part of message.parts.length > 0 ? message.parts : [undefined]) {
        let row = part && byId.get(part.id);
        if (!row) {
          const answers = (part && results.get(part.id)) ?? [];
          row = add({ kind: "part", message, part, results: answers, opensMessage }, group);
          opensMessage = false;
          for (const { id } of part ? [part, ...answers] : []) byId.set(id, row);
          for (const { child } of (part && links.get(part.id)) ?? []) addSubagent(child, group);
        }
        if (!byId.has(message.id)) byId.set(message.id, row);
      }
    }
    for (const record of compactions.get(thread.messages.length) ?? []) add({ kind: "compaction", record }, outer);
    for (const { child } of links.get(undefined) ?? []) addSubagent(child, outer);
  }

  add({ kind: "session" });
  if (trajectories[0]) addThread(trajectories[0]);
  for (const id of unplaced.keys()) addSubagent(id);
  return { rows, byId };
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
