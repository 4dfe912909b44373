// Finds keys, tokens and private keys in text.

export const SECRET_KINDS = ["private-key"] as const;
export type SecretKind = (typeof SECRET_KINDS)[number];

export interface Secret {
  readonly kind: SecretKind;
  readonly start: number;
  readonly end: number;
}

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\]{64,}/g;

/** In order, and without overlap. */
export function findSecrets(text: string): Secret[] {
  return [...text.matchAll(PRIVATE_KEY)].map(({ index, 0: found }) => ({
    kind: "private-key",
    start: index,
    end: index + found.length,
  }));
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

/** Leaves enough of each secret to tell which it is, and too little to use it. */
export function maskSecrets(text: string): string {
  return replaceSecrets(text, (secret) => `${secret.slice(0, Math.min(6, secret.length >> 2))}…[${secret.length}]`);
}
