// The keys of the events that hold conversation.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";

const event = (data: KnownKeys): KnownKeys => envelopeKeys({ needs: ["data"], inside: { data } });

const REQUEST = messageKeys({
  needs: ["arguments"],
  tool: ["name"],
  known: ["toolCallId", "type", "caller", "intentionSummary", "toolTitle", "mcpServerName", "mcpToolName"],
});

/** All but `content` and the binary results are for the screen. */
const RESULT = messageKeys({
  needs: ["content"],
  known: [
    ...["binaryResultsForLlm", "detailedContent", "contents", "structuredContent"],
    ...["citableSources", "uiResource", "mcpMeta"],
  ],
});

export const EVENT = keysBy("type", {
  "user.message": event(
    messageKeys({ known: ["content", "transformedContent", "attachments", "nativeDocumentPathFallbackPaths"] }),
  ),
  "system.message": event(messageKeys({ known: ["content", "contentBlocks", "metadata"] })),
  "session.error": event(envelopeKeys({ needs: ["message"], known: ["stack", "remediation"] })),
  "assistant.reasoning": event(messageKeys({ needs: ["content"], known: ["reasoningId"] })),
  "assistant.message": event(
    messageKeys({
      needs: ["content"],
      known: [
        ...["messageId", "originatingMessageId", "interactionId", "turnId", "parentToolCallId", "model", "phase"],
        ...["apiCallId", "requestId", "clientRequestId", "serviceRequestId", "citations", "fusion"],
        ...["reasoningText", "reasoningOpaque", "reasoningBlocks", "reasoningWireField", "encryptedContent"],
      ],
      inside: { toolRequests: REQUEST },
    }),
  ),
  "tool.execution_complete": event(
    messageKeys({
      needs: ["result", "error"],
      known: [
        ...["toolCallId", "parentToolCallId", "interactionId", "turnId", "model", "fusion", "mcpMeta"],
        ...["shellExecution", "fileEdits", "toolDescription", "toolTelemetry"],
      ],
      inside: { result: RESULT, error: messageKeys({ needs: ["message"], known: ["code", "remediation"] }) },
    }),
  ),
});
