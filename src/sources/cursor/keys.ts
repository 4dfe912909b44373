import { messageKeys } from "../../builder/known-keys.js";
import { anthropicMessageKeys } from "../shared/anthropic-keys.js";

/** `error` is on the end of a turn. */
export const LINE = messageKeys({ known: ["error"], inside: { message: anthropicMessageKeys() } });
