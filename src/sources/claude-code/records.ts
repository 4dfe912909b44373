// A transcript's records, without what is never read.
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { recordsOf } from "../../input/records.js";
import { Sieve } from "../../input/sieve.js";
import type { Thinning } from "../../input/thinning.js";

/** Members of a record that are never read. */
export const DROPPED = [
  "snapshot",
  "userType",
  "gitBranch",
  "slug",
  "entrypoint",
  "promptId",
  "sourceToolAssistantUUID",
  "thinkingMetadata",
  "todos",
];

function sieveWith(blocks: Thinning, usage: Thinning): Sieve {
  return new Sieve({
    // `toolUseResult` is a copy of the result, kept for display.
    toolUseResult: {
      searchCount: "keep",
      agentId: "keep",
      isAsync: "keep",
      totalToolUseCount: "keep",
      durationMs: "keep",
      "*": "drop",
    },
    message: {
      content: blocks,
      type: "drop",
      stop_sequence: "drop",
      context_management: "drop",
      usage,
    },
    // The output so far of a running command.
    data: { output: "drop", fullOutput: "drop" },
    ...Object.fromEntries(DROPPED.map((key) => [key, "drop"])),
  });
}

const WHOLE = sieveWith("keep", "keep");
/** An inspection shows neither the text of results nor what only a price depends on. */
const FOR_INSPECTION = sieveWith(
  { content: "blank" },
  { cache_creation: "drop", service_tier: "drop", server_tool_use: "drop", inference_geo: "drop", speed: "drop" },
);

export function transcriptRecords(file: InputFile, onlyInspected: boolean): Iterable<InputRecord> {
  return recordsOf(file, { sieve: onlyInspected ? FOR_INSPECTION : WHOLE });
}
