// Judges a value by how much its name and its place already say.
import { isDummy, isDummyPassword } from "./dummies.js";
import { LONGEST_SECRET } from "./kinds.js";
import { looksRandom, readsAsName, readsAsWords } from "./randomness.js";
import { isReference } from "./references.js";

/**
 * What a value must be to count, from the most that is asked to the least: long and `random`; a `mixed` one of letters
 * with digits or signs; any `password` but a plain word; or even a `word`.
 */
const DEMANDS = ["random", "mixed", "password", "word"] as const;
export type Demand = (typeof DEMANDS)[number];

export const stricter = (a: Demand, b: Demand): Demand => (DEMANDS.indexOf(a) < DEMANDS.indexOf(b) ? a : b);

export const SHORTEST_SECRET = 4;

/** Keys for browsers or for test mode, addresses on a chain, encoded public keys, and what is judged by its own shape. */
const PUBLIC =
  /^(?:pk[_.-].{20}|[sr]k_test_|phc_|sb_publishable_|eyJ[\w-]*\.eyJ|0x[\da-fA-F]{40}$|(?:MI[IG]|MFkw).{100}|AAAA[BC]3Nza|LS0tLS1CRUdJTi|age1.{50})/;
const TOKEN = /^[\w+/.~=:|%!*@#$^&?-]{16,}$/;
const BASE64 = /^(?:[A-Za-z\d+/]{4}){2,}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$|^[A-Za-z\d+/]{6}[A-Za-z\d+/=]=$/;

/** The ASCII text that a value spells in base64. Random bytes almost never do. */
export function decodedText(value: string): string | undefined {
  if (value.length > LONGEST_SECRET || !BASE64.test(value)) return undefined;
  const text = Buffer.from(value, "base64").toString("latin1");
  return /[^\t\n\r -~]/.test(text) ? undefined : text;
}

/** Its longest piece decides, since a provider may put words before it. */
function isRandom(value: string): boolean {
  // A key in a store, such as `agent:main:` and an id.
  if (/^[a-z_-]+:[a-z_-]+:/.test(value)) return false;
  return looksRandom(value) || value.split(/[_.:%-]/).some((piece) => piece.length >= 16 && looksRandom(piece));
}

/** `db-credentials-v2` and `prod/api/key` are names. `Spring2024` and `shop#88x` are not. */
function isMixed(value: string): boolean {
  if (!/[A-Za-z]/.test(value) || /^[A-Z]?[a-z]{1,11}$/.test(value) || /^[\w.+-]+@[\w-]+\.[a-z]{2,}/.test(value))
    return false;
  if (/^[a-z\d]+(?:[_./:-][a-z\d]+)+$|^[A-Z\d]+(?:[_-][A-Z\d]+)+$/.test(value))
    return /^[\da-f-]{16,}$|[a-z\d]{10}/i.test(value) && isRandom(value);
  if (isRandom(value) && !/^[A-Za-z]{1,8}-[a-z]{3,8}$/.test(value)) return true;
  return /\d/.test(value)
    ? !readsAsName(value) || /[!@#$%^&*+?~]/.test(value)
    : /[A-Za-z][!@#$%^&*+]+[A-Za-z]/.test(value);
}

/** Words that a label, a rule or a message holds, and a passphrase does not. */
const PROSE =
  /\b(?:the|an?|of|to|is|are|be|or|in|for|with|and|not|no|must|should|please|enter|use|at|least|has|was|if|from|as|your?|de|le|la|el)\b|pass|secret/i;

function isPassphrase(value: string): boolean {
  if (/^[a-z]{4}(?: [a-z]{4}){3}$/.test(value)) return !readsAsWords(value);
  return /^(?:[a-z]{3,}(?: [a-z]{3,}){3,}|[A-Za-z]{3,}(?:-[A-Za-z]{3,}){3,})$/.test(value) && !PROSE.test(value);
}

function isPassword(value: string): boolean {
  if (/^\d+$/.test(value)) return value.length >= 6;
  if (isPassphrase(value)) return true;
  if (/\s/.test(value)) return !PROSE.test(value) && value.split(" ").some((word) => word.length >= 6 && isMixed(word));
  // A colour, a length, or a name in capitals.
  if (/^#[\da-f]{3,8}$|^\d{1,4}[a-z]{1,4}$|^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(value)) return false;
  return isMixed(value) || (/\d/.test(value) && /[A-Za-z]{3}/.test(value) && value.length >= 6);
}

const TESTS: Readonly<Record<Demand, (value: string) => boolean>> = {
  random: (value) => TOKEN.test(value) && isRandom(value),
  mixed: (value) => value.length >= 8 && !/\s/.test(value) && isMixed(value),
  password: isPassword,
  word: (value) => isPassword(value) || /^[A-Za-z][A-Za-z!-]{7,}$/.test(value),
};

export function isSecretValue(value: string, demand: Demand): boolean {
  if (value.length < SHORTEST_SECRET || value.length > LONGEST_SECRET) return false;
  // Chinese, or escaped text of any language, is a label or a message.
  if (/[\n\u2e80-\uffef]|\\u[3-9a-f][\da-f]{3}|\\x[\da-f]{2}/i.test(value) || PUBLIC.test(value)) return false;
  // Kubernetes, Docker and HTTP write a password, or a user's name and password, in base64.
  const decoded = decodedText(value)?.trim();
  if (decoded && !/^[{[]/.test(decoded) && (decoded.length > 8 || /^[\w:]+$/.test(decoded)))
    return isSecretValue(decoded.slice(decoded.indexOf(":") + 1) || decoded.slice(0, -1), "password");
  if (!TESTS[demand](value) || isReference(value)) return false;
  return !(value.length >= 24 && isRandom(value) ? isDummy(value) : isDummyPassword(value));
}
