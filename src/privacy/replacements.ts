// What takes the place of a hidden text: a placeholder that says so, or a stand-in that does not.
import { getOrCreate } from "../base/collections.js";
import { Counter } from "../base/counter.js";
import type { SecretKind } from "./secrets/kinds.js";
import { mapKeyLines } from "./secrets/private-keys.js";
import { prefixLengthOf } from "./secrets/provider-keys.js";
import type { Span } from "./spans.js";
import { lettersOf, shapeOf, standInFor } from "./stand-ins.js";
import { folded } from "./word-finder.js";

export type HiddenKind = SecretKind | "email" | "phone" | "identity-number" | "user-name" | "term";

export interface Hidden extends Span {
  readonly kind: HiddenKind;
  /** A name or a term in its own spelling. */
  readonly value?: string;
}

export type Replace = (found: string, hidden: Hidden) => string;
type Hash = (text: string) => string;

const LABELS: Readonly<Partial<Record<HiddenKind, string>>> = {
  email: "email",
  phone: "phone",
  "identity-number": "id",
  term: "term",
};

export function placeholders(hash: Hash): Replace {
  return (found, { kind, value = found }) =>
    kind === "user-name" ? `user-${hash(value)}` : `[${LABELS[kind] ?? "secret"}-${hash(value)}]`;
}

/** What all values of a kind start with: a JWT's header, or a short word before a long random rest. */
const COMMON_START = /^(?:eyJ[\w-]{1,512}\.eyJ|0x(?=[\da-f]{32})|django-insecure-|[a-z]{2,4}[_-](?=[A-Za-z\d]{20}))/;
const DIALLING_CODE = /^(?:\+86[ -]?1|\+\d{1,2}|\(?[01]\d?)/;

/** A word keeps the capitals and the signs of each place where it stands. */
function spelledAs(found: string, word: string): string {
  if (found.length !== word.length) return word;
  return found.replace(/\p{L}|\d/gu, (letter, index: number) => {
    const made = word.slice(index, index + letter.length);
    return letter === letter.toLowerCase() ? made : made.toUpperCase();
  });
}

/**
 * Without a key of the user's own, a secret's stand-in follows from its shape alone, and from its order among those of
 * that shape. No guess can be tested against it, and it is the same however the input was saved.
 */
export function standIns(hash: Hash, isKeyGiven: boolean): Replace {
  const shapes = new Counter();
  const seeds = new Map<string, string>();
  function forSecret(secret: string): string {
    const [letters, shape] = [lettersOf(secret), shapeOf(secret)];
    const seed = getOrCreate(seeds, letters, () => (isKeyGiven ? hash(letters) : `${shape} ${shapes.add(shape)}`));
    return standInFor(secret, seed, prefixLengthOf(secret) || COMMON_START.exec(secret)?.[0].length);
  }
  return (found, { kind, value = found }) => {
    switch (kind) {
      case "private-key":
        return mapKeyLines(found, forSecret);
      case "email":
        return `${standInFor(found.slice(0, found.indexOf("@")), hash(found))}@example.com`;
      case "phone":
        return standInFor(found, hash(lettersOf(found)), DIALLING_CODE.exec(found)?.[0].length);
      case "identity-number":
        return standInFor(found.replace(/x$/i, "0"), hash(found));
      case "user-name":
      case "term":
        return spelledAs(found, standInFor(folded(value), hash(folded(value))));
      default:
        return forSecret(found);
    }
  };
}
