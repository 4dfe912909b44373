// The words of folded text, and which of them may be read together as one token.

/** A run of ASCII letters and digits, or one character of another script. */
export const WORD = /[a-z0-9]{1,65536}|[\p{L}\p{N}]/gu;
export const WIDEST_GAP = 3;
const WITHIN_NUMBER = /^(?:[-,./:_ ]|\)[- ]?| ?\()$/;

const isDigit = (character = ""): boolean => character >= "0" && character <= "9";
export const isAlphanumeric = (character = ""): boolean => isDigit(character) || (character >= "a" && character <= "z");

export const startsWord = (text: string, index: number): boolean =>
  !isAlphanumeric(text[index]) || !isAlphanumeric(text[index - 1]);

/** Whether a token may run on over the gap between two words. */
export function mayJoin(before: string, gap: string, word: string): boolean {
  return gap.length <= WIDEST_GAP && (!isDigit(before.at(-1)) || !isDigit(word[0]) || WITHIN_NUMBER.test(gap));
}

/** Whether a number starts here that is written with no prefix of its own. */
export const startsBareNumber = (text: string, index: number): boolean =>
  isDigit(text[index]) && !/[a-z][-_]$/.test(text.slice(Math.max(0, index - 2), index));

/** The key of such a number. */
export const bareKey = (digits: string): string => `bare:${digits}`;
