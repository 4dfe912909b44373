import type { Form } from "./forms.js";

/** Each draw gives every snippet other values. */
export const DRAWS = Array.from({ length: 10 }, (_, draw) => draw);

/** A secret counts as found only if one span holds all of it. */
export function isCovered({ text, secret }: Form, spans: readonly { start: number; end: number }[]) {
  const at = text.indexOf(secret);
  return spans.some(({ start, end }) => start <= at && end >= at + secret.length);
}
