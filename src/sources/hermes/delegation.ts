import { obtain } from "../../base/collections.js";
import { asObject, asObjects, asString } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";

/** Hermes records no id between a call and its subagent, whose first message is the goal that the call gave. */
export function linkSubagents(thread: Thread, children: readonly Thread[] = []): void {
  const byGoal = new Map<string | undefined, Thread[]>();
  for (const child of children.toReversed()) {
    const goal = child.messages.find(({ purpose }) => purpose === "task")?.parts[0]?.content;
    obtain(byGoal, goal?.trim(), () => []).push(child);
  }
  const failed = new Set(
    thread.messages.flatMap(({ parts }) => parts.flatMap((part) => (part.failure ? [part.call] : []))),
  );
  for (const { parts, inherited } of thread.messages) {
    for (const call of parts) {
      if (call.partType !== "tool_use" || call.toolName !== "delegate_task" || failed.has(call.id)) continue;
      const tasks = asObjects(asObject(call.arguments).tasks);
      for (const { goal } of tasks.length > 0 ? tasks : [asObject(call.arguments)]) {
        if (goal === undefined) continue;
        const child = inherited ? undefined : byGoal.get(asString(goal)?.trim())?.pop();
        thread.link({ loc: call.loc, inherited }, { call, child });
      }
    }
  }
  for (const child of [...byGoal.values()].flat()) thread.link({ loc: child.loc }, { child });
}
