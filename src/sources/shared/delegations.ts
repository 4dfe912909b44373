// Links subagents to their calls by the text of the task, for formats that have no id for it.
import { groupBy } from "../../base/collections.js";
import { asObject, asString } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import { NO_TRANSCRIPT, startsIn, taskOf } from "./subagents.js";

/** `argument` of a call of `tool` holds the task. A child that matches no call is linked to `main`. */
export function linkByTask(main: Thread, children: readonly Thread[], tool: string, argument: string): void {
  const waiting = groupBy(children.toReversed(), (child) => taskOf(child)?.trim());
  const unlinked = new Set(children);
  // Only a thread that was itself started can start another, which rules out a loop.
  const started = [main];
  for (const thread of started) {
    const failed = new Set(thread.messages.flatMap(({ parts }) => parts.map((part) => part.isError && part.call)));
    for (const { call, at } of startsIn(thread, ({ toolName }) => toolName === tool)) {
      const task = asString(asObject(call.arguments)[argument])?.trim() ?? "";
      const child = at.inherited ? undefined : waiting.get(task)?.pop();
      if (child) {
        unlinked.delete(child);
        started.push(child);
      } else if (failed.has(call.id)) continue;
      thread.link(at, { call, child, lost: child || at.inherited ? undefined : NO_TRANSCRIPT });
    }
  }
  for (const child of unlinked) main.link({ loc: child.loc }, { child });
}
