// A stored model may have fields that a later release added. Those that hold conversation are drift.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { CLASSES } from "../../model/metamodel.js";

const PART_FIELDS = Object.keys(CLASSES.Part.fields);
const part = (...needs: readonly string[]): KnownKeys => messageKeys({ needs, known: PART_FIELDS });

const PART = keysBy(
  "partType",
  {
    text: part("content"),
    reasoning: part("content"),
    tool_use: messageKeys({ needs: ["arguments", "rawArguments"], tool: ["toolName"], known: PART_FIELDS }),
    tool_result: messageKeys({ needs: ["content"], tool: ["toolName"], known: PART_FIELDS }),
  },
  part(),
);

const MESSAGE = messageKeys({ known: Object.keys(CLASSES.Message.fields), inside: { parts: PART } });

export const MODEL_KEYS = envelopeKeys({ inside: { trajectories: envelopeKeys({ inside: { messages: MESSAGE } }) } });
