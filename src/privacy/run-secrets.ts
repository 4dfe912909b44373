// The secrets of a whole run. What one text shows to be a secret is one in every other text too.
import { getOrCreate } from "../base/collections.js";
import { tryJson } from "../base/json.js";
import { stringifyJson } from "../base/long-integers.js";
import type { Model } from "../model/document.js";
import { findSecrets, isTelling, SHORTEST_TEXT } from "./secrets/find.js";
import type { Secret, SecretKind } from "./secrets/kinds.js";
import { mapKeyLines } from "./secrets/private-keys.js";
import { looksRandom } from "./secrets/randomness.js";
import { decodedText, isSecretValue, SHORTEST_SECRET } from "./secrets/values.js";
import { merged } from "./spans.js";
import { type Holder, visitTexts } from "./texts.js";
import { isWholeWord, WordFinder } from "./word-finder.js";

export interface Leak {
  readonly kind: SecretKind;
  readonly value: string;
  /** Where it first occurs. */
  readonly holder: Holder;
}

/** A shorter value may be a part of a longer word by chance. */
const DISTINCTIVE_LENGTH = 12;
/** What is left of a key when a report cuts it short. */
const START_LENGTH = 8;
const CUT_SHORT = /[^\s…]{0,512}(?=…|$)/y;

function percentDecoded(value: string): string {
  return value.replace(/%([2-7][\dA-Fa-f])/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** The secrets inside an encoded one: those of a file, or the password after a user's name. */
function innerSecretsOf(value: string): string[] {
  const text = decodedText(value)?.trim() ?? "";
  const inner = findSecrets(text).flatMap(({ kind, start, end }) => spellingsOf(kind, text.slice(start, end)));
  const password = text.slice(text.indexOf(":") + 1);
  return isSecretValue(password, "password") ? [...inner, password] : inner;
}

/** The ways in which a value turns up again: escaped, encoded, decoded, or without its prefix. */
function spellingsOf(kind: SecretKind, value: string): string[] {
  if (kind === "private-key" && !decodedText(value)) {
    const lines: string[] = [];
    mapKeyLines(value, (line) => String(line.length >= DISTINCTIVE_LENGTH && lines.push(line)));
    return lines;
  }
  const unescaped = tryJson(`"${value}"`);
  const plain = new Set([value, percentDecoded(value), typeof unescaped === "string" ? unescaped : value]);
  const encoded = [...plain].flatMap((text) => [
    stringifyJson(text).slice(1, -1),
    new URLSearchParams({ "": text }).toString().slice(1),
    encodeURI(text).replace(/[^\w.!~*'()%-]/g, encodeURIComponent),
    Buffer.from(text)
      .toString("base64")
      .replace(/={1,2}$/, ""),
  ]);
  // The start of a JWT is the same in all of its kind.
  const pieces = value
    .match(/[A-Za-z\d]{16,65536}/g)
    ?.filter((piece) => !piece.startsWith("eyJ") && looksRandom(piece));
  return [...plain, ...encoded, ...(pieces ?? []), ...innerSecretsOf(value)].filter(
    ({ length }) => length >= SHORTEST_SECRET,
  );
}

export class RunSecrets {
  readonly #spellings: (readonly [string, SecretKind])[];
  readonly #whole: WordFinder<SecretKind>;
  #starts: WordFinder<SecretKind> | undefined;

  constructor(readonly leaks: readonly Leak[]) {
    this.#spellings = leaks.flatMap(({ kind, value }) => spellingsOf(kind, value).map((text) => [text, kind] as const));
    this.#whole = new WordFinder(this.#spellings);
  }

  /** The secrets that the text shows by itself, and those that the run has shown elsewhere. */
  find(text: string, name?: string): Secret[] {
    const own = findSecrets(text, name);
    if (this.leaks.length === 0) return own;
    const known = this.#whole.find(
      text,
      (span) => span.end - span.start >= DISTINCTIVE_LENGTH || isWholeWord(text, span),
    );
    return merged([...own, ...known.map(({ start, end, value }) => ({ kind: value, start, end }))]);
  }

  /** The secrets at whose start a quotation was cut. */
  findCutShort(text: string): Secret[] {
    if (this.leaks.length === 0) return [];
    const long = this.#spellings.filter(([spelling]) => spelling.length > START_LENGTH);
    this.#starts ??= new WordFinder(long.map(([spelling, kind]) => [spelling.slice(0, START_LENGTH), kind]));
    return this.#starts
      .find(text, () => true)
      .flatMap(({ start, value: kind }) => {
        CUT_SHORT.lastIndex = start;
        return CUT_SHORT.test(text) ? { kind, start, end: CUT_SHORT.lastIndex } : [];
      });
  }
}

const SHORT_TEXT = 400;
/** No pattern reads a value across it. */
const BETWEEN_TEXTS = "\n\0\n";

/** Most texts are short, and most runs hold no secret, so those texts are first searched as one. */
function holdsSecret(model: Model): boolean {
  let [short, holds] = ["", false];
  visitTexts(model, (text, name) => {
    if (text.length > SHORT_TEXT || (name !== undefined && isTelling(name)))
      holds ||= findSecrets(text, name).length > 0;
    else if (text.length >= SHORTEST_TEXT) short += text + BETWEEN_TEXTS;
    if (short.length < 16 * SHORT_TEXT) return;
    holds ||= findSecrets(short).length > 0;
    short = "";
  });
  return holds || findSecrets(short).length > 0;
}

function leaksOf(model: Model): Leak[] {
  const leaks = new Map<string, Leak>();
  visitTexts(model, (text, name, holder) => {
    for (const { kind, start, end } of findSecrets(text, name)) {
      const value = text.slice(start, end);
      getOrCreate(leaks, `${kind} ${value}`, () => ({ kind, value, holder }));
    }
  });
  return [...leaks.values()];
}

const NONE = new RunSecrets([]);
const known = new WeakMap<Model, RunSecrets>();

/** A model is searched once, for the gate, the reports and redaction alike. Without one, each text stands alone. */
export function secretsOf(model: Model | undefined): RunSecrets {
  return model ? getOrCreate(known, model, () => (holdsSecret(model) ? new RunSecrets(leaksOf(model)) : NONE)) : NONE;
}
