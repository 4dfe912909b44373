// The modes that hide only what they find, and leave a run that is still usable.
import { Counter } from "../base/counter.js";
import { canonicalJson, tryJson } from "../base/json.js";
import { integerOf, isNumeric, stringifyJson } from "../base/long-integers.js";
import type { Model } from "../model/document.js";
import { type AllowList, allowListFor } from "./allow-list.js";
import { keyedHash } from "./keyed-hash.js";
import { findEmails } from "./personal/emails.js";
import { findIdentityNumbers, findPhones } from "./personal/numbers.js";
import { userNameFinder } from "./personal/user-names.js";
import { type Hidden, type HiddenKind, placeholders, type Replace, standIns } from "./replacements.js";
import { type Rewriter, rewriteJson } from "./rewrite.js";
import { type RunSecrets, secretsOf } from "./run-secrets.js";
import { replaceSpans, type Span } from "./spans.js";
import { isOpaque } from "./texts.js";
import { isWordOfName, type WordFinder } from "./word-finder.js";

export interface RedactorOptions {
  readonly key: string;
  /** The key is the user's own, and so the same for every input. */
  readonly isKeyGiven?: boolean;
  /** Also hides who people are and how to reach them. */
  readonly hidesPeople: boolean;
  readonly terms?: WordFinder<string>;
  /** For training rows, from which a model would learn to write a placeholder. */
  readonly standIns?: boolean;
}

/** The allow-list knows these by their characters alone, so they may hold a secret. */
const SENTENCE = /\.(?:message|caveat)(?:Zh)?$/;

const asKind = (kind: HiddenKind, spans: readonly Span[]): Hidden[] => spans.map((span) => ({ ...span, kind }));

export class Redactor implements Rewriter {
  counts = new Counter();
  readonly #secrets: RunSecrets;
  readonly #findUserNames: ((text: string) => Span[]) | undefined;
  readonly #terms: WordFinder<string> | undefined;
  readonly #ownWords: AllowList;
  readonly #placeholder: Replace;
  readonly #replace: Replace;

  constructor(options: RedactorOptions, model?: Model) {
    const hash = keyedHash(options.key);
    this.#secrets = secretsOf(model);
    this.#findUserNames = options.hidesPeople ? userNameFinder(model) : undefined;
    this.#terms = options.terms;
    this.#ownWords = model ? allowListFor(model) : new Map();
    this.#placeholder = placeholders(hash);
    this.#replace = options.standIns ? standIns(hash, options.isKeyGiven ?? false) : this.#placeholder;
  }

  /** A manifest gets placeholders in any case, since a made-up path would pass for a real one. */
  hide(text: string): string {
    return this.#replaced(text, this.#find(text), this.#placeholder);
  }

  text(text: string, place: string): string {
    if (place === "Part.signature" && isOpaque(text)) return text;
    // A user named `codex`, or the term `main`, must not change what the model is built on.
    if (this.#ownWords.get(place)?.(text) && !SENTENCE.test(place)) return text;
    if (place === "Loc.pointer") return this.#pointer(text);
    if (/^(?:Provenance|SideFile|Loc)\./.test(place)) return this.hide(text);
    const parsed = place === "Part.rawArguments" ? tryJson(text) : undefined;
    return parsed === undefined ? this.#content(text) : this.#jsonText(text, parsed);
  }

  json(value: unknown): unknown {
    return rewriteJson(value, {
      key: (key) => this.#content(key),
      leaf: (leaf, name) => {
        const text = this.#content(String(leaf), name);
        if (text === String(leaf)) return leaf;
        return isNumeric(leaf) && /^[1-9]\d*$/.test(text) ? integerOf(text) : text;
      },
    });
  }

  #find(text: string, name?: string): Hidden[] {
    const terms = this.#terms?.find(text, (term) => isWordOfName(text, term)) ?? [];
    const people = this.#findUserNames && [
      ...asKind("email", findEmails(text)),
      ...asKind("identity-number", findIdentityNumbers(text)),
      ...asKind("phone", findPhones(text, name)),
      ...asKind("user-name", this.#findUserNames(text)),
    ];
    return [...this.#secrets.find(text, name), ...(people ?? []), ...asKind("term", terms)];
  }

  #content(text: string, name?: string): string {
    return this.#replaced(text, this.#find(text, name), this.#replace);
  }

  #replaced(text: string, spans: readonly Hidden[], replace: Replace): string {
    return replaceSpans(text, spans, (found, hidden) => {
      this.counts.add(hidden.kind);
      return replace(found, hidden);
    });
  }

  /** The model's own spelling stays, as long as it then says the same as the parsed arguments, which are counted. */
  #jsonText(text: string, parsed: unknown): string {
    const { counts } = this;
    this.counts = new Counter();
    const [spelled, hidden] = [this.#content(text), this.json(parsed)];
    this.counts = counts;
    return canonicalJson(tryJson(spelled)) === canonicalJson(hidden) ? spelled : stringifyJson(hidden);
  }

  #pointer(pointer: string): string {
    const hideStep = (step: string): string => this.hide(step.replaceAll("~1", "/")).replaceAll("/", "~1");
    return pointer.split("/").map(hideStep).join("/");
  }
}
