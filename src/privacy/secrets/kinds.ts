/** From the most specific to the least. Stored configurations list those to look for, so a new form goes under one of these. */
export const SECRET_KINDS = ["private-key", "api-key", "jwt", "bearer-token", "url-credentials", "assignment"] as const;
export type SecretKind = (typeof SECRET_KINDS)[number];

/** Anything longer is encoded data, such as an image. */
export const LONGEST_SECRET = 16_384;

export interface Secret {
  readonly kind: SecretKind;
  readonly start: number;
  readonly end: number;
}

/** Looks closely at each place where one of its keywords starts. */
export interface Finder {
  readonly keywords: readonly string[];
  /** One that reads far ahead gives the place before which it need not look again. */
  add(text: string, at: number, found: Secret[]): number | undefined;
}
