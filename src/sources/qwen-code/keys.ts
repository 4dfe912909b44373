// The keys of a transcript's records that hold conversation.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { GEMINI_MESSAGE } from "../shared/gemini-keys.js";

const MESSAGE = envelopeKeys({ needs: ["message"], inside: { message: GEMINI_MESSAGE } });

const payload = (keys: KnownKeys): KnownKeys =>
  envelopeKeys({ needs: ["systemPayload"], inside: { systemPayload: keys } });

export const TRANSCRIPT_KEYS = keysBy("type", {
  user: MESSAGE,
  assistant: MESSAGE,
  tool_result: MESSAGE,
  system: keysBy("subtype", {
    chat_compression: payload(envelopeKeys({ inside: { compressedHistory: GEMINI_MESSAGE } })),
    slash_command: payload(keysBy("phase", { invocation: messageKeys({ needs: ["rawCommand"], known: ["phase"] }) })),
  }),
});
