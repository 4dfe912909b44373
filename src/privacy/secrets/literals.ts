// Reads the value that starts at a place, and tells a literal from code.
import { looksRandom, readsAsName } from "./randomness.js";

export interface Literal {
  readonly start: number;
  readonly end: number;
  readonly value: string;
  readonly quoted: boolean;
}

/** With a string's prefix in Python, C or C#. In JSON text a quote has backslashes before it. */
const OPENING = /(?:[bruLN@]|br|rb)?(\\{0,7})("""|'''|["'`“‘「])|&quot;|<!\[CDATA\[/y;
const CLOSINGS: Readonly<Record<string, string>> = { "“": "”", "‘": "’", "「": "」", "<![CDATA[": "]]>" };
/** A line of a key file is far shorter, and so is any password. */
const LONGEST_PHRASE = 256;
const LONG_TOKEN = /[\w+/.~%-]{200,16384}={0,2}(?![\w+/.~%-])/y;

function longToken(text: string, start: number, quoted: boolean): Literal | undefined {
  LONG_TOKEN.lastIndex = start;
  const value = LONG_TOKEN.exec(text)?.[0];
  return value === undefined ? undefined : { start, end: start + value.length, value, quoted };
}

export function quotedAt(text: string, at: number): Literal | undefined {
  OPENING.lastIndex = at;
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const start = OPENING.lastIndex;
  const { 0: whole, 1: backslashes = "", 2: quote = whole } = opening;
  const closing = backslashes + (CLOSINGS[quote] ?? quote);
  const rest = text.slice(start, start + LONGEST_PHRASE);
  let length = rest.indexOf(closing);
  while (length > 0 && rest[length - 1] === "\\" && rest[length - 2] !== "\\")
    length = rest.indexOf(closing, length + 1);
  if (length < 0) return longToken(text, start, true);
  const value = rest.slice(0, length).replace(/\\{1,8}[nr]$/, "");
  // Gradle and shells put a quoted text in quotes again.
  if (/^\\{0,7}["']/.test(value)) return quotedAt(rest.slice(0, length), 0) && quotedAt(text, start);
  return { start, end: start + value.length, value, quoted: true };
}

const LONGEST_BARE = 200;
const SIGN = "[!#-&(-[\\]-_a-~]";
/** An entity, or the next setting of a connection string or an object. */
const NEXT = String.raw`&(?:quot|lt|gt|#\d{2});|[;&,](?:[A-Za-z][a-z_][A-Za-z_. ]{1,40}|[A-Z_]{3,40}|id)[=:]`;
const IN_QUERY = String.raw`(?<=[?&](?:amp;)?[\w.-]{1,64}=)(?:(?!&)${SIGN}){1,${LONGEST_BARE}}`;
const BARE = new RegExp(String.raw`${IN_QUERY}|(?![|})\]]|&&)(?:(?!${NEXT})${SIGN}){1,${LONGEST_BARE}}`, "y");
const CLOSERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };

/** The punctuation of the sentence, the statement or the markup around a value. */
function trimmed(value: string): string {
  let rest = value.replace(/<\/.*|\*\*$/, "");
  for (;;) {
    const last = rest.slice(-1);
    const opener = CLOSERS[last];
    if (last === "" || (opener ? rest.includes(opener) : !",;.:".includes(last))) return rest;
    rest = rest.slice(0, -1);
  }
}

export function bareAt(text: string, start: number): Literal | undefined {
  const long = longToken(text, start, false);
  if (long) return long;
  BARE.lastIndex = start;
  const whole = BARE.exec(text)?.[0] ?? "";
  const value = trimmed(whole);
  const isCutShort = whole.length === LONGEST_BARE || whole.endsWith("...") || text[start + whole.length] === "…";
  return value === "" || isCutShort ? undefined : { start, end: start + value.length, value, quoted: false };
}

const EXPRESSION = /^[-+!&*@:$([{<]{0,3}([A-Za-z_][\w$]*(?:(?:[?!]?\.|->|::)[A-Za-z_#$][\w$]*){0,16})(.?)/;

/** Whether a bare value is a variable, a member, a call or a type. */
export function isCode(value: string): boolean {
  const { 0: whole, 1: name, 2: next = "" } = EXPRESSION.exec(value) ?? [];
  if (/^[\w.]+\([\w.,]*\)$/.test(value)) return true;
  if (whole === undefined || name === undefined || !readsAsName(name)) return false;
  if (next === "") return true;
  // A generated password may start like a short name, and hold any sign.
  const isGenerated = !/[a-z]{4}|[A-Z]{5}|[)\]]$/.test(name) && looksRandom(value) && !/[a-z]{5}|\w\.\w+\(/.test(value);
  const rest = value.slice(whole.length);
  if (next === "," && /^\w{12,200}$/.test(rest) && looksRandom(rest)) return false;
  return /[([<>)\]{},;|?=]/.test(next)
    ? !isGenerated
    : /^[a-z_.]+(?:[*+/%-][a-z_.]+|[-+][01])$|^[a-z][\w.]*!$/.test(value) && !/\d!/.test(value);
}

/** A plain word that also names the user or the database is the default of a project. */
export function echoesNeighbour(
  text: string,
  { start, end, value }: Pick<Literal, "start" | "end" | "value">,
): boolean {
  if (/\d/.test(value) || looksRandom(value)) return false;
  const around = `${text.slice(Math.max(0, start - 300), start)} ${text.slice(end, end + 300)}`.split(value);
  return around.slice(0, -1).some((before) => /(?:user|name|db|database|image|host|\/|-u)\W{0,5}$/i.test(before));
}
