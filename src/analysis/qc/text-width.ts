const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\u30fc\uff01-\uff60]/u;
const BEYOND_NARROW = /[\u1100-\uffff]/;

/** The number of characters, with a CJK one counted double and the space around the text left out. */
export function textWidth(text: string): number {
  const trimmed = text.trim();
  if (!BEYOND_NARROW.test(trimmed)) return trimmed.length;
  let width = 0;
  for (let at = 0; at < trimmed.length; at++) {
    const code = trimmed.codePointAt(at) ?? 0;
    if (code > 0xffff) at++;
    // The common ideographs are told without the pattern, which is far slower.
    const isWide = (code >= 0x4e00 && code <= 0x9fff) || (code >= 0x1100 && CJK.test(String.fromCodePoint(code)));
    width += isWide ? 2 : 1;
  }
  return width;
}
