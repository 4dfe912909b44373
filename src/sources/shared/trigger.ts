import type { Compaction } from "../../builder/thread.js";

/** Who asked for a compaction, from a source that writes `manual` and `auto` as the model does. */
export function triggerOf(word: unknown): Compaction["trigger"] {
  return word === "manual" || word === "auto" ? word : undefined;
}
