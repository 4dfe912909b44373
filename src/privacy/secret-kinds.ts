export const SECRET_KINDS = ["private-key", "api-key", "jwt", "bearer-token", "url-credentials", "assignment"] as const;
export type SecretKind = (typeof SECRET_KINDS)[number];

export interface Secret {
  readonly kind: SecretKind;
  readonly start: number;
  readonly end: number;
}
