// The `anchor` mode: every text that is not on the allow-list becomes ⟨length·fingerprint⟩.
import { Counter } from "../base/counter.js";
import { tryJson } from "../base/json.js";
import { stringifyJson } from "../base/long-integers.js";
import type { Model } from "../model/document.js";
import { type AllowList, allowListFor } from "./allow-list.js";
import { isFormatStep } from "./format-words.js";
import { keyedHash } from "./keyed-hash.js";
import { type Rewriter, rewriteJson } from "./rewrite.js";

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

export class Anchors implements Rewriter {
  readonly counts = new Counter();
  readonly #hash: (text: string) => string;
  readonly #allowed: AllowList;

  constructor(key: string, model?: Model) {
    this.#hash = keyedHash(key);
    this.#allowed = model ? allowListFor(model) : new Map();
  }

  /** Empty text stays, since it has a meaning of its own: withheld reasoning, or no output. */
  hide(text: string): string {
    if (text === "") return text;
    this.counts.add("text");
    return `⟨${text.replace(SURROGATE_PAIR, " ").length}·${this.#hash(text)}⟩`;
  }

  text(text: string, place: string): string {
    if (this.#allowed.get(place)?.(text)) return text;
    if (place === "Loc.pointer") return this.#pointer(text);
    if (place !== "Part.rawArguments") return this.hide(text);
    const parsed = tryJson(text);
    return parsed === undefined ? this.hide(text) : stringifyJson(this.json(parsed));
  }

  /** A number may be an account, a price or a PIN, so it is hidden as its digits would be. */
  json(value: unknown): unknown {
    const hide = (leaf: string | number | bigint): string => this.hide(String(leaf));
    return rewriteJson(value, { key: hide, leaf: hide });
  }

  #pointer(pointer: string): string {
    const steps = pointer.split("/");
    return steps.map((step) => (isFormatStep(step) ? step : this.hide(step))).join("/");
  }
}
