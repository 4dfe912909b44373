/** `text` is given the secret, so that a row draws it once. */
export type Row = [name: string, secret: string, text: (secret: string) => string];
