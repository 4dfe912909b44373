// A stored model may have fields that a later release added. Those that hold conversation are drift.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { CLASSES } from "../../model/metamodel.js";

const part = (...needs: readonly string[]): KnownKeys =>
  messageKeys({ needs, known: Object.keys(CLASSES.Part.fields) });

const PART = keysBy(
  "partType",
  {
    text: part("content"),
    reasoning: part("content"),
    tool_use: part("arguments", "rawArguments"),
    tool_result: part("content"),
  },
  part(),
);

const MESSAGE = messageKeys({ known: Object.keys(CLASSES.Message.fields), inside: { parts: PART } });

export const MODEL_KEYS = envelopeKeys({ inside: { trajectories: envelopeKeys({ inside: { messages: MESSAGE } }) } });
