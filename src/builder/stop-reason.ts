import type { Message } from "../model/metamodel.js";

type StopReason = NonNullable<Message["stopReason"]>;

/** Providers' words, in lower case and without separators. */
const SPELLINGS: Readonly<Record<StopReason, readonly string[]>> = {
  end: ["end", "endturn", "stop", "stopsequence", "completed", "complete"],
  "tool-use": ["tooluse", "toolcall", "toolcalls", "functioncall", "pauseturn"],
  limit: ["limit", "length", "maxtokens", "maxoutputtokens", "modelcontextwindowexceeded"],
  refusal: ["refusal", "contentfilter", "safety"],
  error: ["error", "failed"],
  aborted: ["aborted", "abort", "cancelled", "canceled", "interrupted"],
};

const BY_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([reason, words]) => words.map((word) => [word, reason as StopReason] as const)),
);

export function stopReasonOf(word: unknown): StopReason | undefined {
  return typeof word === "string" ? BY_SPELLING.get(word.toLowerCase().replace(/[-_]/g, "")) : undefined;
}
