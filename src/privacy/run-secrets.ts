// The secrets of a whole run. What one text shows to be a secret is one in every other text too.
import { getOrCreate, groupBy } from "../base/collections.js";
import type { Model } from "../model/document.js";
import { findSecrets, isTelling, SHORTEST_TEXT } from "./secrets/find.js";
import type { Secret, SecretKind } from "./secrets/kinds.js";
import { SHORTEST_SECRET } from "./secrets/values.js";
import { endOfMatch, merged, type Span } from "./spans.js";
import { spellingsOf } from "./spellings.js";
import { type Holder, visitTexts } from "./texts.js";
import { folded, isWholeWord, WordFinder } from "./word-finder.js";

export interface Leak {
  readonly kind: SecretKind;
  readonly value: string;
  /** Where it first occurs. */
  readonly holder: Holder;
}

/** A shorter value may be a part of a longer word by chance. */
const DISTINCTIVE_LENGTH = 12;
/** The rest of a quotation: before a `…` that is no mask's, or else long enough not to be a word by chance. */
const CUT_SHORT = /[^…]{4,512}(?=…(?!\[))|[^…]{8,512}$/y;

export class RunSecrets {
  readonly #spellings: (readonly [string, SecretKind])[];
  readonly #whole: WordFinder<SecretKind>;
  #starts: WordFinder<string[]> | undefined;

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

  /** The starts of secrets in the middle of which a quotation was cut. */
  findCutShort(text: string): Span[] {
    if (this.leaks.length === 0) return [];
    this.#starts ??= new WordFinder([
      ...groupBy(
        this.#spellings.map(([spelling]) => spelling),
        (spelling) => folded(spelling.slice(0, SHORTEST_SECRET)),
      ),
    ]);
    return this.#starts
      .find(text, () => true)
      .flatMap(({ start, value: alike }) => {
        const end = endOfMatch(CUT_SHORT, text, start);
        const rest = text.slice(start, end);
        return end >= 0 && alike.some((spelling) => spelling.startsWith(rest)) ? { start, end } : [];
      });
  }
}

const SHORT_TEXT = 400;
/** Keys, and the names of models and tools, recur all through a run. */
const NAME_LENGTH = 32;
/** No pattern reads a value across it. */
const BETWEEN_TEXTS = "\n\0\n";

/** Most texts are short, and most runs hold no secret, so those texts are first searched as one. */
function holdsSecret(model: Model): boolean {
  let [short, holds] = ["", false];
  const names = new Set<string>();
  visitTexts(model, (text, name) => {
    if (text.length > SHORT_TEXT || (name !== undefined && isTelling(name)))
      holds ||= findSecrets(text, name).length > 0;
    else if (text.length >= SHORTEST_TEXT && (text.length > NAME_LENGTH || names.size < names.add(text).size))
      short += text + BETWEEN_TEXTS;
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
/** The result hangs on the model, unseen by copies and by JSON. A WeakMap would make each model outlive a collection. */
const SECRETS = Symbol("secrets");

/** A model is searched once, for the gate, the reports and redaction alike. Without one, each text stands alone. */
export function secretsOf(model: (Model & { readonly [SECRETS]?: RunSecrets }) | undefined): RunSecrets {
  if (!model) return NONE;
  const secrets = model[SECRETS] ?? (holdsSecret(model) ? new RunSecrets(leaksOf(model)) : NONE);
  if (!model[SECRETS]) Reflect.defineProperty(model, SECRETS, { value: secrets });
  return secrets;
}
