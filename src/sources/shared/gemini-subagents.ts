// Ties subagents to the calls that started them, for Gemini CLI and its forks.
import { groupBy } from "../../base/collections.js";
import { asObject, asString } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Link, Thread } from "../../builder/thread.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { recordsOf } from "../../input/records.js";
import type { Part } from "../../model/metamodel.js";
import type { Relative } from "../contract.js";
import { type Opening, splitSessions } from "./joined-sessions.js";
import { startsIn, taskOf } from "./subagents.js";

export interface Subagent extends Pick<Link, "kind"> {
  readonly thread: Thread;
  /** The id of the call that started it, where the files give that. */
  readonly callId?: string;
}

/** The files of one subagent: its own, and any backups. */
export type Copies = readonly [InputFile, ...InputFile[]];

/** Gives the subagents of the session with an id, each once. */
export function subagentTaker(children: readonly Relative[]): (parent: string | undefined) => Copies[] {
  const byParent = groupBy(children, ({ kinship }) => kinship.parent);
  return (parent) => {
    const byId = groupBy(byParent.get(parent) ?? [], ({ file, kinship }) => kinship.id ?? file);
    byParent.delete(parent);
    return [...byId.values()].map((copies) => copies.map(({ file }) => file) as [InputFile]);
  };
}

/** The records of a subagent's file. Another session that was joined to it is reported, as the thread then holds two. */
export function* recordsOfOne(
  file: InputFile,
  openingOf: Opening,
  session: SessionBuilder,
): Generator<InputRecord, void> {
  let isFirst = true;
  for (const { loc, records } of splitSessions(recordsOf(file), openingOf)) {
    if (!isFirst)
      session.lose("Trajectory", loc, {
        en: "a subagent's file goes on with another session; split it here",
        zh: "子智能体的文件后面接着另一个会话；请在此处拆分",
      });
    isFirst = false;
    yield* records;
  }
}

const MISSING = {
  en: "a subagent's transcript is not in the input; bring the project's whole folder, if this version keeps one",
  zh: "输入中缺少某个子智能体的记录；如果该版本会保存它，请提供项目的整个文件夹",
};

/** Whether the subagent's task quotes what the call asked. */
function isAskedBy(call: Part, subagent: Subagent): boolean {
  const { prompt, question, objective, request } = asObject(call.arguments);
  const asked = asString(prompt ?? question ?? objective ?? request);
  return !!asked && (taskOf(subagent.thread) ?? "").includes(asked);
}

export function linkSubagents(main: Thread, subagents: readonly Subagent[], isStart: (call: Part) => boolean): void {
  const unlinked = new Set(subagents);
  const byCallId = groupBy(subagents, ({ callId }) => callId);
  for (const thread of [main, ...subagents.map((subagent) => subagent.thread)]) {
    const parts = thread.messages.flatMap((message) => message.parts);
    const succeeded = new Set(parts.map((part) => (part.isError ? undefined : part.call)));
    const isFree = (subagent: Subagent): boolean => unlinked.has(subagent) && subagent.thread !== thread;
    for (const { call, at } of startsIn(thread, isStart)) {
      const subagent =
        byCallId.get(call.callId)?.find(isFree) ??
        byCallId.get(undefined)?.find((candidate) => isFree(candidate) && isAskedBy(call, candidate));
      if (subagent) unlinked.delete(subagent);
      else if (!succeeded.has(call.id)) continue;
      const lost = subagent || at.inherited ? undefined : MISSING;
      thread.link(at, { call, child: subagent?.thread, kind: subagent?.kind, lost });
    }
  }
  for (const { thread, kind } of unlinked) main.link({ loc: thread.loc }, { child: thread, kind });
}
