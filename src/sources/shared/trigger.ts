import type { Compaction } from "../../builder/thread.js";

/** Who asked for a compaction, from a source that uses the model's own two words for that. */
export function triggerOf(word: unknown): Compaction["trigger"] {
  return word === "manual" || word === "auto" ? word : undefined;
}
