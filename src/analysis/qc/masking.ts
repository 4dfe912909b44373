// Keeps secrets out of what the gate reports.
import { mapValues } from "../../base/collections.js";
import type { Wording } from "../../base/languages.js";
import { shortened } from "../../base/words.js";
import type { Model } from "../../model/document.js";
import { maskLoc, maskSecrets } from "../../privacy/masking.js";
import type { Finding, Metrics } from "./check.js";

export const QUOTE_LENGTH = 200;

/** Masking comes before shortening, since half a secret is no longer recognised. */
export function safeQuote(text: string, model?: Model): string {
  return shortened(maskSecrets(text, model), QUOTE_LENGTH);
}

function safeWording({ en, zh }: Wording, model?: Model): Wording {
  return { en: maskSecrets(en, model), zh: maskSecrets(zh, model) };
}

export function safeFinding({ message, quote, ...place }: Finding, model?: Model): Finding {
  const loc = maskLoc(place.loc, model);
  return { message: safeWording(message, model), ...place, loc, quote: quote && safeQuote(quote, model) };
}

/** A measure may be a text of the input, such as an effort. */
export function safeMetrics(metrics: Metrics, model?: Model): Metrics {
  return mapValues(metrics, (value) => (typeof value === "string" ? maskSecrets(value, model) : value)) as Metrics;
}
