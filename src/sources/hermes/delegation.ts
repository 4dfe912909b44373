import { groupBy } from "../../base/collections.js";
import { asObject, asObjects, asString, unwrapJson } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import type { Part } from "../../model/metamodel.js";
import { taskOf } from "../shared/subagents.js";

function goalsOf({ partType, toolName, arguments: args }: Part): string[] {
  if (partType !== "tool_use" || toolName !== "delegate_task") return [];
  const tasks = asObjects(unwrapJson(asObject(args).tasks));
  return (tasks.length > 0 ? tasks : [asObject(args)]).flatMap(({ goal }) => asString(goal)?.trim() ?? []);
}

/** Hermes records no id between a call and its subagent, whose first message is the goal that the call gave. */
export function linkSubagents(thread: Thread, children: readonly Thread[] = []): void {
  const byGoal = groupBy(children.toReversed(), (child) => taskOf(child)?.trim());
  const failed = new Set(
    thread.messages.flatMap(({ parts }) => parts.flatMap((part) => (part.failure ? [part.call] : []))),
  );
  for (const { parts, inherited } of thread.messages) {
    for (const call of parts.filter(({ id }) => !failed.has(id))) {
      for (const goal of goalsOf(call))
        thread.link({ loc: call.loc, inherited }, { call, child: inherited ? undefined : byGoal.get(goal)?.pop() });
    }
  }
  for (const child of [...byGoal.values()].flat()) thread.link({ loc: child.loc }, { child });
}
