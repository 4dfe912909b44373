import { messageKeys } from "../../builder/known-keys.js";
import { ANTHROPIC_MESSAGE } from "../shared/anthropic-keys.js";

/** `error` is on the end of a turn. */
export const LINE = messageKeys({ known: ["error"], inside: { message: ANTHROPIC_MESSAGE } });
