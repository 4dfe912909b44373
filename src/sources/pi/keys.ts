// The keys of pi's entries, messages and blocks. OpenClaw's are among them, since its logs may pass for pi's.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";

const BLOCK = keysBy("type", {
  text: messageKeys({ needs: ["text"], known: ["type", "textSignature"] }),
  thinking: messageKeys({ needs: ["thinking"], known: ["type", "thinkingSignature"] }),
  toolCall: messageKeys({
    needs: ["arguments"],
    tool: ["name"],
    known: [
      ...["type", "id", "namespace", "thoughtSignature", "executionMode", "argumentsError"],
      // The same arguments again.
      ...["partialJson", "partialArgs", "input"],
    ],
  }),
});

const withContent = (...known: readonly string[]): KnownKeys =>
  messageKeys({ needs: ["content"], known: ["role", "__openclaw", ...known], inside: { content: BLOCK } });

const SUMMARY = messageKeys({ needs: ["summary"], known: ["role", "fromId"] });
const FROM_EXTENSION = withContent("customType", "details");

const RUN = envelopeKeys({ needs: ["messages"], known: ["task", "stderr", "errorMessage"] });
const RUNS = envelopeKeys({
  needs: ["results"],
  inside: { results: keysBy("agentSource", { user: RUN, project: RUN }) },
});

/** Details are the tool's own, except that the subagent extension keeps its children's messages there. */
const SUBAGENT_RESULT = messageKeys({
  needs: ["content"],
  known: ["role", "nestedCalls"],
  inside: { content: BLOCK, details: keysBy("mode", { single: RUNS, parallel: RUNS, chain: RUNS }) },
});

export const MESSAGE = keysBy("role", {
  system: withContent("sections", "toolsAdded", "toolsRemoved"),
  user: withContent("provenance", "MediaPaths", "MediaUrl", "MediaUrls"),
  assistant: withContent(
    ...["errorMessage", "errorBody", "diagnostics", "deferred", "providerReplay"],
    ...["openclawDelivery", "openclawDeliveryMirror", "openclawDisplayContent", "openclawStreamFallback"],
  ),
  toolResult: keysBy("toolName", { subagent: SUBAGENT_RESULT }, withContent("details", "nestedCalls")),
  bashExecution: messageKeys({ needs: ["output"], known: ["role", "command", "fullOutputError"] }),
  custom: FROM_EXTENSION,
  hookMessage: FROM_EXTENSION,
  branchSummary: SUMMARY,
  compactionSummary: SUMMARY,
});

const SUMMARY_ENTRY = envelopeKeys({ needs: ["summary"], known: ["details", "systemMessage"] });

/** A message's own keys are checked where it is read. */
export const ENTRY = keysBy("type", {
  message: envelopeKeys({ needs: ["message"] }),
  custom_message: withContent("type", "id", "parentId", "timestamp", "customType", "details"),
  compaction: SUMMARY_ENTRY,
  branch_summary: SUMMARY_ENTRY,
});

export const PAGE = envelopeKeys({ needs: ["systemPrompt"], known: ["header", "entries", "tools", "renderedTools"] });
