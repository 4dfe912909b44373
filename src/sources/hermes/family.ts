// Sessions that `parent_session_id` ties together: subagents, branches and continuations after a compaction.
import { groupBy } from "../../base/collections.js";
import { asArray, asName, asNumber, asObject, type JsonObject, toJson, unwrapJson } from "../../base/json.js";
import { Partition } from "../../base/partition.js";
import { MALFORMED, MAPPED, REPEATED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromEpochSeconds } from "../../builder/time.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { ReadContext } from "../contract.js";
import { sessionTrees } from "../shared/session-trees.js";
import { readConversation, readOpening } from "./conversation.js";
import { entryOf, type MessageRow, markCompactedCopies, markInherited } from "./copies.js";
import { linkSubagents } from "./delegation.js";
import { readTotals } from "./usage.js";

export interface Stored {
  readonly record: InputRecord;
  readonly row: JsonObject;
  /** Absent where the record has no list of messages. */
  readonly messages?: () => InputRecord[];
  /** Its rows of `session_model_usage`, which an export lacks. */
  readonly usageRows?: () => InputRecord[];
}

const configOf = (row: JsonObject): JsonObject => asObject(unwrapJson(row.model_config));
const startOf = (row: JsonObject): number => asNumber(row.started_at) ?? 0;
const isDelegated = (row: JsonObject): boolean => row.source === "subagent" || Boolean(configOf(row)._delegate_from);

function relationOf(row: JsonObject, parent: JsonObject = {}): "subagent" | "branch" | "continuation" | undefined {
  const branchedFrom = configOf(row)._branched_from;
  if (branchedFrom && branchedFrom === row.parent_session_id) return "branch";
  // A subagent's parent may be compacted later.
  if (parent.end_reason === "compression" && startOf(row) >= (asNumber(parent.ended_at) ?? 0)) return "continuation";
  if (isDelegated(row)) return "subagent";
  return branchedFrom || parent.end_reason === "branched" ? "branch" : undefined;
}

/** A stored row has every column of its schema, and the first schema had none for reasoning. */
function predatesReasoning({ record: { value } }: MessageRow): boolean {
  const row = asObject(value);
  return "token_count" in row && !Object.keys(row).some((column) => column.includes("reasoning"));
}

function readThread(
  session: SessionBuilder,
  thread: Thread,
  { record, row, messages, usageRows }: Stored,
  parent?: Stored,
): void {
  session.read([record], () => (messages ? MAPPED : MALFORMED));
  readTotals(session, thread, record, usageRows?.() ?? []);
  const entries = messages?.().map(entryOf) ?? [];
  readOpening(session, thread, row, record.loc, entries.length);
  if (entries.length > 0 && entries.every(predatesReasoning))
    session.capabilities = { ...session.capabilities, reasoning: false, signatures: false };
  const relation = relationOf(row, parent?.row);
  const continues = relation === "continuation";
  if (continues || relation === "branch") markInherited(entries, parent?.messages?.().map(entryOf) ?? [], continues);
  markCompactedCopies(entries);
  const { effort, enabled } = asObject(configOf(row).reasoning_config);
  readConversation(session, thread, entries, {
    effort: enabled === false ? "none" : asName(effort),
    continues,
    isBranch: relation === "branch",
  });
}

function describe(session: SessionBuilder, row: JsonObject, parent: JsonObject | undefined): void {
  const relation = relationOf(row, parent);
  session.id = asName(row.id);
  session.facts.title = asName(row.title);
  session.facts.cwd = asName(row.cwd);
  session.facts.startedAt = fromEpochSeconds(row.started_at);
  if (isDelegated(row)) session.lacksParent({ en: "bring state.db", zh: "请提供 state.db" });
  if (relation !== "branch" && relation !== "continuation") return;
  session.facts.lifecycle = relation === "branch" ? "forked" : "resumed";
  session.facts.forkedFrom = asName(row.parent_session_id);
}

const sizeOf = ({ row }: Stored): number => asArray(row.messages).length;

/** In exports that were joined, the fullest row of a session is read, and the others should be its start. */
function accountForCopies(session: SessionBuilder, [kept, ...copies]: readonly Stored[]): void {
  for (const copy of copies) {
    session.account(copy.record.loc, REPEATED);
    if (toJson(asArray(kept?.row.messages).slice(0, sizeOf(copy))) !== toJson(asArray(copy.row.messages)))
      session.lose("Message", copy.record.loc, {
        en: "this row has the id of another and other messages, and is left out",
        zh: "这一行与另一行 ID 相同而消息不同，已略去",
      });
  }
}

/** One session for each member that is not another's subagent, earliest first. */
export function* readFamily(members: readonly Stored[], context: ReadContext): Generator<SessionBuilder, void> {
  const versions = groupBy(
    members.toSorted((a, b) => sizeOf(b) - sizeOf(a)),
    ({ row }) => row.id,
  );
  const ordered = members
    .filter((member) => versions.get(member.row.id)?.[0] === member)
    .sort((a, b) => startOf(a.row) - startOf(b.row));
  const byId = new Map(ordered.map((member) => [member.row.id, member]));
  const parentOf = ({ row }: Stored): Stored | undefined =>
    row.parent_session_id && row.parent_session_id !== row.id ? byId.get(row.parent_session_id) : undefined;
  const delegatorOf = (member: Stored): Stored | undefined =>
    relationOf(member.row, parentOf(member)?.row) === "subagent" ? parentOf(member) : undefined;
  const continued = new Set(
    ordered.filter((member) => relationOf(member.row, parentOf(member)?.row) === "continuation").map(parentOf),
  );
  for (const { session, root, nodes } of sessionTrees(context, ordered, delegatorOf, ({ record }) => record.loc)) {
    describe(session, root.row, parentOf(root)?.row);
    for (const { stored, thread } of nodes) {
      readThread(session, thread, stored, parentOf(stored));
      if (continued.has(stored)) thread.turnEnd = "continued";
      accountForCopies(session, versions.get(stored.row.id) ?? []);
    }
    for (const { thread, children } of nodes)
      linkSubagents(
        thread,
        children.map((child) => child.thread),
      );
    yield session;
  }
}

/** Gives the id that stands for a session's whole family. */
export function familyFinder(rows: Iterable<JsonObject>): (id: unknown) => unknown {
  const families = new Partition<unknown>();
  for (const { id, parent_session_id: parent } of rows) if (parent) families.join(id, parent);
  return (id) => families.rootOf(id);
}
