// The keys of the Gemini API's messages and parts.
import { type KnownKeys, messageKeys } from "../../builder/known-keys.js";

export const GEMINI_PART: KnownKeys = messageKeys({
  needs: ["text", "functionCall", "functionResponse", "inlineData", "fileData"],
  known: ["thought", "thoughtSignature", "partMetadata", "mediaResolution", "videoMetadata"],
  inside: {
    functionCall: messageKeys({ needs: ["args"], tool: ["name"], known: ["id"] }),
    functionResponse: messageKeys({
      needs: ["response"],
      known: ["id", "name", "scheduling"],
      inside: { parts: (part) => GEMINI_PART(part) },
    }),
  },
});

export const GEMINI_MESSAGE = messageKeys({ needs: ["parts"], known: ["role"], inside: { parts: GEMINI_PART } });
