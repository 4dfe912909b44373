// Keeps secrets out of what the gate reports.
import type { Wording } from "../../base/languages.js";
import { shortened } from "../../base/words.js";
import { maskSecrets } from "../../privacy/secrets.js";
import type { Finding } from "./check.js";

const QUOTE_LENGTH = 200;

/** Masking comes before shortening, since half a secret is no longer recognised. */
export function safeQuote(text: string): string {
  return shortened(maskSecrets(text), QUOTE_LENGTH);
}

export const safeWording = ({ en, zh }: Wording): Wording => ({ en: maskSecrets(en), zh: maskSecrets(zh) });

export function safeFinding({ message, quote, ...place }: Finding): Finding {
  return { message: safeWording(message), ...place, quote: quote && safeQuote(quote) };
}
