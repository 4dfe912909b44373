// E-mail addresses, and the user names in home folders.

/** It starts after an escape such as `\n`, never inside one. */
const EMAIL =
  /(?:(?<=\\[nrt]|\\u[\da-f]{4})|(?<![\w.%+\\-])|(?<=\\)(?![nrtbf]|u[\da-f]{4}))\w[\w.%+-]{0,63}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}/gi;
/** A Git remote, or a high-density image such as `logo@2x.png`. */
const NOT_AN_EMAIL = /^git@|@\dx\.[a-z]+$/;

export function replaceEmails(text: string, replacement: (address: string) => string): string {
  if (!text.includes("@")) return text;
  return text.replace(EMAIL, (found) => (NOT_AN_EMAIL.test(found) ? found : replacement(found)));
}

const LETTER = String.raw`[\p{L}\p{N}_]`;
const WORD = String.raw`${LETTER}(?:[\p{L}\p{N}_.@~-]{0,62}${LETTER})?`;
const SLASH = String.raw`(?:\\{0,7}/|\\{1,8})`;
/** Python writes what is not ASCII in this way. */
const ESCAPED_WORD = String.raw`(?:\\{1,4}u[\da-fA-F]{4}){1,32}\w{0,32}`;

/** In each, the first group leads up to the name, which is the second. */
const HOMES = [
  // On Windows a name may hold spaces, where the path goes on after it.
  String.raw`((?:\b[A-Za-z]:|(?<=\\[nrt])[A-Za-z]:|%3[Aa]|/[a-z])${SLASH}(?:[Uu]sers|USERS)(?:\\{0,7}/|\\\\\\\\|\\\\|\\))(${ESCAPED_WORD}|${WORD}(?: ${WORD}){1,2}(?=\\[^nrt"]|/)|${WORD})`,
  String.raw`((?:(?<![\w.])|(?<=\\[nrt]|/var|/export|/Data|\s-[A-Za-z]|\b[ab]))\\?/(?:home|Users)\\?/|\\home\\{1,4})(${ESCAPED_WORD}|${WORD})`,
  String.raw`(%(?:2F|5C)(?:home|Users)%(?:2F|5C))([\w.-]{1,64})`,
].map((pattern) => new RegExp(pattern, "gu"));

const dashed = (name: string): string => name.replace(/[^A-Za-z\d]/g, "-");

export function userNamesIn(path: string): string[] {
  return HOMES.flatMap((pattern) => [...path.matchAll(pattern)].map((found) => found[2] as string));
}

/** In a folder such as `-home-ann-lee-shop` nothing shows where the name ends, unless it is among the `known`. */
export function homeReplacer(
  known: readonly string[],
  replacement: (name: string) => string,
): (text: string) => string {
  const byDashed = new Map(known.map((name) => [dashed(name), name]));
  const names = [...byDashed.keys()].sort((a, b) => b.length - a.length).map((name) => `${name}(?![A-Za-z\\d])|`);
  const inDashes = new RegExp(
    `((?:(?<![\\w])|(?<=\\\\n|mnt-[a-z]))-(?:home|Users)-)(${names.join("")}[\\p{L}\\p{N}_.]{1,64})`,
    "gu",
  );
  const replace = (whole: string, lead: string, name: string): string =>
    /^(?:user-[\da-f]{12}|Shared|Public)\b/.test(name) ? whole : lead + replacement(byDashed.get(name) ?? name);
  return (text) =>
    /home|users/i.test(text)
      ? [...HOMES, inDashes].reduce((rest, pattern) => rest.replace(pattern, replace), text)
      : text;
}
