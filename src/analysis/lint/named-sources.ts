// Finds the URLs and search queries, anywhere in a value, that name one of a list of sources.

import { unescape as percentDecode } from "node:querystring";
import { isObject } from "../../base/json.js";
import { literalPattern } from "../../base/words.js";

const QUERY_ARGUMENT = /^(q|query|queries|search_(query|queries|term))$/i;
/** Chinese prose has no space after a URL, so its punctuation ends one too. */
const URL_IN_TEXT = /[a-z][a-z0-9+.-]{0,31}:\/\/[^\s'"<>`，。；、！？（）【】「」“”]+/gi;
const CLOSING_MARKS = ".,;:)]}";

export interface Text {
  /** The nearest key above it. */
  readonly field?: string;
  readonly text: string;
}

export interface Mention extends Text {
  readonly signal: "url" | "query";
  readonly source: string;
}

export function textsIn(value: unknown, field?: string): Text[] {
  if (typeof value === "string") return [{ field, text: value }];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, field));
  return isObject(value) ? Object.entries(value).flatMap(([key, item]) => textsIn(item, key)) : [];
}

export const isQuery = ({ field = "" }: Text): boolean => QUERY_ARGUMENT.test(field);

export function urlsIn(text: string): string[] {
  if (!text.includes("://")) return [];
  return (text.match(URL_IN_TEXT) ?? []).map((url) => {
    let end = url.length;
    while (CLOSING_MARKS.includes(url.charAt(end - 1))) end--;
    return url.slice(0, end);
  });
}

/** Matches a whole token in any case, with `-`, `_` and space alike. A source with no word in it matches nothing. */
function patternOf(source: string): RegExp | undefined {
  const bare = source.trim().replace(/^([a-z][a-z0-9+.-]*:\/\/)?(www\.)?|(?<!\/)\/+$/gi, "");
  const words = (bare.match(/[^-_\s]+/g) ?? []).map(literalPattern);
  return words.length > 0 ? new RegExp(`(?<![a-z0-9])${words.join("[-_\\s]+")}(?![a-z0-9])`, "i") : undefined;
}

export class NamedSources {
  readonly #patterns: readonly { readonly source: string; readonly pattern?: RegExp }[];

  constructor(sources: readonly string[]) {
    this.#patterns = sources.map((source) => ({ source, pattern: patternOf(source) }));
  }

  #namedBy(text: string): string[] {
    return this.#patterns.flatMap(({ source, pattern }) => (pattern?.test(text) ? source : []));
  }

  inUrls({ field, text }: Text): Mention[] {
    return urlsIn(text).flatMap((url) => {
      const decoded = percentDecode(url.replaceAll("+", " "));
      return this.#namedBy(decoded).map((source) => ({ signal: "url" as const, field, source, text: url }));
    });
  }

  inQuery(text: Text): Mention[] {
    return isQuery(text) ? this.#namedBy(text.text).map((source) => ({ ...text, signal: "query", source })) : [];
  }
}
