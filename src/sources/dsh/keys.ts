// The keys of the events that hold conversation, in every format version.
import { asObject } from "../../base/json.js";
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";

const TEXT = messageKeys({ needs: ["text"], known: ["type"] });

const BLOCK = keysBy("type", {
  text: TEXT,
  reasoning: TEXT,
  "tool-call": messageKeys({ needs: ["arguments"], tool: ["name"], known: ["type", "id"] }),
  "tool-result": messageKeys({ inside: { content: keysBy("type", { text: TEXT }) } }),
});

/** The last three are keys of an event's data, which in the first formats is the message itself. */
const MESSAGE = messageKeys({ known: ["source", "stream", "meta", "error"], inside: { content: BLOCK } });

const MESSAGE_EVENT: KnownKeys = ({ data }) => MESSAGE(asObject(asObject(data).message ?? data));

const HEADER = envelopeKeys({ needs: ["system"], known: ["config", "tools"] });

export const EVENT = keysBy("type", {
  "user/message": MESSAGE_EVENT,
  "steering/message": MESSAGE_EVENT,
  "system/message": MESSAGE_EVENT,
  "developer/message": MESSAGE_EVENT,
  "assistant/message": MESSAGE_EVENT,
  "tool/result": MESSAGE_EVENT,
  "request/header": messageKeys({
    needs: ["data"],
    known: ["type"],
    inside: { data: messageKeys({ needs: ["header"], known: ["reason"], inside: { header: HEADER } }) },
  }),
});
