// Checks JSON in its bytes without building any of it, several times faster than decoding and parsing it.
// Each function gives the position after a valid piece, or INVALID. None accepts what `JSON.parse` would refuse.

export const INVALID = -1;

const code = (character: string): number => character.charCodeAt(0);
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;

const SHORT_ESCAPES = new Uint8Array(256);
for (const character of '"\\/bfnrt') SHORT_ESCAPES[code(character)] = 1;

const UNICODE_ESCAPE = /^u[0-9a-fA-F]{4}$/;
const SCALAR = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;

/** White space between tokens is never skipped: a file that has any is left to the parser. */
export class JsonBytes {
  readonly #bytes: Buffer;
  readonly #words: DataView;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** `levels` is how deep it may nest. */
  value(start: number, levels: number): number {
    const first = this.#bytes[start];
    if (first === QUOTE) return this.#string(start);
    if (first !== OPEN_OBJECT && first !== OPEN_LIST) return this.#scalar(start);
    if (levels === 0) return INVALID;
    const close = first === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_LIST;
    if (this.#bytes[start + 1] === close) return start + 2;
    let end = start;
    do end = first === OPEN_OBJECT ? this.member(end + 1, levels - 1) : this.value(end + 1, levels - 1);
    while (this.continues(end));
    return end !== INVALID && this.#bytes[end] === close ? end + 1 : INVALID;
  }

  /** A key with its value. */
  member(start: number, levels: number): number {
    const end = this.#bytes[start] === QUOTE ? this.#string(start) : INVALID;
    return end !== INVALID && this.#bytes[end] === COLON ? this.value(end + 1, levels) : INVALID;
  }

  /** Whether a comma follows the piece that ended here. */
  continues(end: number): boolean {
    return end !== INVALID && this.#bytes[end] === COMMA;
  }

  /** Four bytes at a time. Past the end there are zeros, which no string may hold. */
  #string(start: number): number {
    const bytes = this.#bytes;
    const words = this.#words;
    const lastWord = bytes.length - 4;
    for (let at = start + 1; at < bytes.length; ) {
      const word = at <= lastWord ? words.getInt32(at, true) : words.getInt32(lastWord, true) >>> ((at - lastWord) * 8);
      const quotes = ((word ^ 0x22222222) - 0x01010101) | 0;
      const backslashes = ((word ^ 0x5c5c5c5c) - 0x01010101) | 0;
      const controls = (word - 0x20202020) | 0;
      // The lowest bit that is set here lies in the first byte that is one of those.
      const marks = (quotes | backslashes | controls) & ~word & 0x80808080;
      if (marks === 0) {
        at += 4;
        continue;
      }
      at += (31 - Math.clz32(marks & -marks)) >> 3;
      const byte = bytes[at];
      if (byte === QUOTE) return at + 1;
      if (byte !== BACKSLASH) return INVALID;
      if (SHORT_ESCAPES[bytes[at + 1] ?? 0]) at += 2;
      else if (UNICODE_ESCAPE.test(bytes.toString("latin1", at + 1, at + 6))) at += 6;
      else return INVALID;
    }
    return INVALID;
  }

  #scalar(start: number): number {
    const bytes = this.#bytes;
    let text = "";
    let end = start;
    for (; end < bytes.length && end - start < 32; end++) {
      const byte = bytes[end] as number;
      if (byte === COMMA || byte === CLOSE_OBJECT || byte === CLOSE_LIST) break;
      text += String.fromCharCode(byte);
    }
    return SCALAR.test(text) ? end : INVALID;
  }
}
