// Keeps secrets out of reports and off the page.
import type { Wording } from "../base/languages.js";
import { isNumeric } from "../base/long-integers.js";
import { DOCUMENT, type Model } from "../model/document.js";
import type { Loc } from "../model/values.js";
import { type JsonRewriter, rewrite, rewriteJson } from "./rewrite.js";
import { secretsOf } from "./run-secrets.js";
import { replaceSpans, type Span, spansOf } from "./spans.js";

const SHOWN_CHARACTERS = 6;
/** The start of a shorter value, such as a password, would help to guess it. */
const SHORTEST_KEY = 24;

export const isMaskedWhole = (secret: string): boolean => secret.length < SHORTEST_KEY;

/** Leaves enough of a secret to tell which it is, and too little to use it. */
export function masked(secret: string): string {
  return `${isMaskedWhole(secret) ? "" : secret.slice(0, SHOWN_CHARACTERS)}…[${secret.length}]`;
}

/** Every secret has one of these: a long word, a mix of letters, digits or signs, many digits, or many words. */
const MAY_HOLD_SECRET =
  /[A-Za-z]{8}|[A-Za-z]_?\d|\d_?[A-Za-z]|[a-z][A-Z]|\w[^\w\s]{1,8}\w|\d{6}|(?:[a-z]{3,7} ){3}[a-z]{3}/;

function secretsIn(text: string, model: Model | undefined): Span[] {
  // Most findings are a few short words, and then the run need not be searched.
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const secrets = secretsOf(model);
  return [...secrets.find(text), ...secrets.findCutShort(text)];
}

/** With the model of the run that the text is from, it also masks what only another text shows to be a secret. */
export function maskSecrets(text: string, model?: Model): string {
  return replaceSpans(text, secretsIn(text, model), masked);
}

/** A secret is often known by the words and signs around it, so what the English shows to be one is masked in both. */
export function maskWording({ en, zh }: Wording, model?: Model): Wording {
  const found = secretsIn(en, model);
  const again = [...new Set(found.map(({ start, end }) => en.slice(start, end)))].flatMap((secret) =>
    spansOf(secret, zh),
  );
  return { en: replaceSpans(en, found, masked), zh: replaceSpans(zh, [...again, ...secretsIn(zh, model)], masked) };
}

function maskerOf(mask: (text: string, name?: string) => string): JsonRewriter {
  return {
    key: (key) => mask(key),
    leaf(leaf, name) {
      const text = mask(String(leaf), name);
      return isNumeric(leaf) && text === String(leaf) ? leaf : text;
    },
  };
}

/** A copy of plain data, with each text masked. */
export function maskData<Data>(data: Data, model?: Model): Data {
  return rewriteJson(
    data,
    maskerOf((text) => maskSecrets(text, model)),
  ) as Data;
}

export function maskModel(model: Model): Model {
  const secrets = secretsOf(model);
  if (secrets.leaks.length === 0) return model;
  const mask = (text: string, name?: string): string => replaceSpans(text, secrets.find(text, name), masked);
  return rewrite(DOCUMENT, model, { text: (text) => mask(text), json: (value) => rewriteJson(value, maskerOf(mask)) });
}

/** A pointer may pass through keys that are the input's data. The path is the user's own, and is needed as it is. */
export function maskLoc(loc: Loc, model?: Model): Loc {
  const pointer = loc.pointer && maskSecrets(loc.pointer, model);
  return pointer === loc.pointer ? loc : { ...loc, pointer };
}
