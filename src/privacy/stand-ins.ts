// Made-up values of the same shape as real ones: a digit for a digit, a capital for a capital, and the same signs.
import { createHash } from "node:crypto";

/** An escape is passed over, so that a value and its escaped form get the same stand-in. The group is what changes. */
const PIECE = /\\u[\da-fA-F]{4}|\\[ -~]|%[\dA-F]{2}|&amp;|([A-Za-z\d]{1,65536}|\p{L})/gu;

const DIGITS = "0123456789";
const SMALL = "abcdefghijklmnopqrstuvwxyz";
const HAN = "安白春东方飞高海和华江金兰林明宁平青山天文西夏新星阳叶永云中";
const HEX_LETTERS = 6;
/** So many of the last characters follow from those before them, which they almost never do in a real value. */
const CHECKED = 6;
const FREE = 2;

/** What a value is, whatever its signs and escapes. */
export const lettersOf = (value: string): string =>
  Array.from(value.matchAll(PIECE), (match) => match[1] ?? "").join("");

function alphabetOf(character: string): string {
  if (DIGITS.includes(character)) return DIGITS;
  if (/\p{Lo}/u.test(character)) return HAN;
  return character === character.toLowerCase() ? SMALL : SMALL.toUpperCase();
}

/** The classes of a value's characters, which are all that its stand-in gives away. */
export function shapeOf(value: string): string {
  return Array.from(lettersOf(value), (character) => alphabetOf(character)[0]).join("");
}

function bytesOf(seed: string, length: number): Buffer {
  return createHash("shake256", { outputLength: Math.max(1, length) })
    .update(seed)
    .digest();
}

function pick(alphabet: string, byte: number, isHex: boolean): string {
  return alphabet[byte % (isHex && alphabet.length === SMALL.length ? HEX_LETTERS : alphabet.length)] as string;
}

const checkedLength = (length: number): number => Math.max(0, Math.min(CHECKED, length - FREE));

/** The first `fixed` characters stay. Equal seeds and shapes give equal stand-ins. */
export function standInFor(value: string, seed: string, fixed = 0): string {
  const [prefix, body] = [value.slice(0, fixed), value.slice(fixed)];
  const length = [...lettersOf(body)].length;
  const free = length - checkedLength(length);
  const isAllHex = length >= 16 && /^(?:[\da-f-]+|[\dA-F-]+)$/.test(body);
  let bytes = bytesOf(seed, length);
  let made = lettersOf(prefix);
  let index = 0;
  const change = (piece: string): string => {
    const isHex = isAllHex || /^(?:[\da-f]{8,1024}|[\dA-F]{8,1024})$/.test(piece);
    let changed = "";
    for (const character of piece) {
      if (index === free) bytes = bytesOf(made + changed, CHECKED);
      // A number that starts with 0 would not parse.
      const alphabet = index === 0 ? alphabetOf(character).replace("0", "") : alphabetOf(character);
      changed += pick(alphabet, bytes[index < free ? index : index - free] as number, isHex);
      index++;
    }
    made += changed;
    return changed;
  };
  return prefix + body.replace(PIECE, (whole, piece?: string) => (piece === undefined ? whole : change(piece)));
}

/** Our own stand-ins are no secrets, so that rows which were exported pass the gate, and are not changed again. */
export function isStandIn(value: string): boolean {
  const letters = [...lettersOf(value)];
  const checked = checkedLength(letters.length);
  if (checked < CHECKED - FREE) return false;
  const bytes = bytesOf(letters.slice(0, -checked).join(""), CHECKED);
  return [false, true].some((isHex) =>
    letters
      .slice(-checked)
      .every((letter, index) => letter === pick(alphabetOf(letter), bytes[index] as number, isHex)),
  );
}
