// Finds keys, tokens and private keys in text.
import { addPrivateKeys } from "./private-keys.js";
import type { Secret, SecretKind } from "./secret-kinds.js";
import { addTokens, SHORTEST_TOKEN } from "./tokens.js";
import { addUrlCredentials } from "./url-credentials.js";

export { SECRET_KINDS, type Secret, type SecretKind } from "./secret-kinds.js";

/** In order, and without overlap. Secrets that overlap become one, of the kind of the first. */
export function findSecrets(text: string): Secret[] {
  const found: Secret[] = [];
  if (text.length < SHORTEST_TOKEN) return found;
  addPrivateKeys(text, found);
  addTokens(text, found);
  addUrlCredentials(text, found);

  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || secret.start >= last.end) merged.push(secret);
    else if (secret.end > last.end) merged[merged.length - 1] = { ...last, end: secret.end };
  }
  return merged;
}

export function replaceSecrets(text: string, replacement: (secret: string, kind: SecretKind) => string): string {
  let result = "";
  let done = 0;
  for (const { kind, start, end } of findSecrets(text)) {
    result += text.slice(done, start) + replacement(text.slice(start, end), kind);
    done = end;
  }
  return result + text.slice(done);
}

/** Leaves enough of a secret to tell which it is, and too little to use it. */
export function masked(secret: string): string {
  return `${secret.slice(0, Math.min(6, secret.length >> 2))}…[${secret.length}]`;
}

export function maskSecrets(text: string): string {
  return replaceSecrets(text, masked);
}
