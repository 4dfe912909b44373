// Nothing names the call that started a subagent, so calls are matched by what they asked.
import { groupBy } from "../../base/collections.js";
import { asObject } from "../../base/json.js";
import type { At, Link, Thread } from "../../builder/thread.js";
import type { Part } from "../../model/metamodel.js";
import { startsIn } from "../shared/subagents.js";

const SUBAGENT_TOOLS = new Set<unknown>(["subagent", "subagent_fork"]);
const KINDS = new Map<unknown, Link["kind"]>([
  [true, "background"],
  [false, "foreground"],
]);
const LOST = {
  en: "a subagent's log is missing. Bring its session folder too",
  zh: "缺少某个子智能体的日志。请一并提供它的会话文件夹",
};

/** A forked subagent holds the tasks of its parent too. */
function ownTaskOf({ messages }: Thread): string | undefined {
  return messages.find(({ purpose, inherited }) => purpose === "task" && !inherited)?.parts[0]?.content;
}

/** Takes the children that it matches out of `free`. */
function takeMatches(calls: readonly Part[], free: Set<Thread>): Map<Part, Thread> {
  const matched = new Map<Part, Thread>();
  for (const [field, keyOf] of [
    ["prompt", ownTaskOf],
    ["description", ({ name }: Thread) => name],
  ] as const) {
    const waiting = groupBy([...free].reverse(), (child): unknown => keyOf(child));
    for (const call of calls) {
      const asked = asObject(call.arguments)[field];
      const child = asked === undefined || matched.has(call) ? undefined : waiting.get(asked)?.pop();
      if (child && free.delete(child)) matched.set(call, child);
    }
  }
  return matched;
}

/** Children are in the order of their creation. `missing` are those that the parent lists and the input lacks. */
export function linkSubagents(thread: Thread, children: readonly Thread[], missing: readonly At[]): void {
  const parts = thread.messages.flatMap((message) => message.parts);
  const results = new Map(parts.flatMap((part) => (part.call ? [[part.call, part] as const] : [])));
  const starts = startsIn(thread, ({ toolName }) => SUBAGENT_TOOLS.has(toolName));
  const failed = (call: Part): boolean => results.get(call.id)?.isError === true;
  const calls = starts.flatMap(({ call, at }) => (at.inherited ? [] : [call]));
  // A call that failed and was tried again must not take the retry's child.
  calls.sort((a, b) => Number(failed(a)) - Number(failed(b)));
  const free = new Set(children);
  const matched = takeMatches(calls, free);
  let [unexplained, reported] = [free.size, 0];
  for (const { call, at } of starts) {
    const child = matched.get(call);
    if (!child && (failed(call) || !results.has(call.id))) continue;
    if (!child && !at.inherited && unexplained-- > 0) continue;
    const lost = child || at.inherited ? undefined : LOST;
    if (lost) reported++;
    const kind = KINDS.get(asObject(call.arguments).run_in_background);
    thread.link(at, { kind, call, child, lost });
  }
  for (const child of free) thread.link({ loc: child.loc }, { child });
  for (const at of missing.slice(reported)) thread.link(at, { lost: LOST });
}
