// Ties subagents to their calls where no id does, and only the text of the task is on both sides.
import { groupBy } from "../../base/collections.js";
import { asObject, asString } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import type { Part } from "../../model/metamodel.js";

const MISSING = "a subagent's transcript is not in the input; bring the session's whole folder";

function taskOf({ messages }: Thread): string | undefined {
  return messages.find(({ purpose }) => purpose === "task")?.parts[0]?.content?.trim();
}

function startsIn({ messages }: Thread, tool: string): { call: Part; inherited?: boolean; failed: boolean }[] {
  const failed = new Set(messages.flatMap(({ parts }) => parts.map((part) => part.isError && part.call)));
  return messages.flatMap(({ parts, inherited }) =>
    parts
      .filter(({ partType, toolName }) => partType === "tool_use" && toolName === tool)
      .map((call) => ({ call, inherited, failed: failed.has(call.id) })),
  );
}

/** `argument` of a call of `tool` holds the task. A child that no call names hangs from `main`. */
export function linkByTask(main: Thread, children: readonly Thread[], tool: string, argument: string): void {
  const waiting = groupBy(children.toReversed(), taskOf);
  const unlinked = new Set(children);
  // Only a thread that was itself started can start another, which rules out a loop.
  const started = [main];
  for (const thread of started) {
    for (const { call, inherited, failed } of startsIn(thread, tool)) {
      const task = asString(asObject(call.arguments)[argument])?.trim() ?? "";
      const child = inherited ? undefined : waiting.get(task)?.pop();
      if (child) {
        unlinked.delete(child);
        started.push(child);
      } else if (failed) continue;
      thread.link({ loc: call.loc, inherited }, { call, child, lost: child || inherited ? undefined : MISSING });
    }
  }
  for (const child of unlinked) main.link({ loc: child.loc }, { child });
}
