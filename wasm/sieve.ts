// AssemblyScript, built into dist/sieve.wasm for src/input/sieve.ts.
// Checks JSON Lines in their bytes, and copies whole records into one JSON list, without the members that their
// reader never looks at. It takes no line that `JSON.parse` would refuse.

/** Deeper records are left to the parser, which knows the limit. */
const NESTING = 64;

export const RULES: usize = memory.data(1 << 16);
export const INPUT: usize = 1 << 17;
export const INPUT_SIZE: usize = 8 << 20;
/** Three times as large as the input, since an escape of six bytes can stand for two. */
export const OUTPUT: usize = INPUT + INPUT_SIZE + 64;
memory.grow(<i32>((OUTPUT + 3 * INPUT_SIZE) >> 16) + 1 - memory.size());

/** A list ends with the record that takes it past this size, so that its text stays a small object in V8's heap. */
const LIST_SIZE: usize = 64 << 10;

/** Each function takes the address of a piece of JSON, and gives the address after it, or this. */
const INVALID: usize = 0;

/** A rule for a value is one of these, or the offset in RULES of a table of rules for its members. */
const KEEP: usize = 0;
const DROP: usize = 1;
const BLANK: usize = 2;

const LINE_FEED: u32 = 0x0a;
const QUOTE: u32 = 0x22;
const COMMA: u32 = 0x2c;
const PLUS: u32 = 0x2b;
const MINUS: u32 = 0x2d;
const POINT: u32 = 0x2e;
const ZERO: u32 = 0x30;
const COLON: u32 = 0x3a;
const BACKSLASH: u32 = 0x5c;
const OPEN_LIST: u32 = 0x5b;
const CLOSE_LIST: u32 = 0x5d;
const SMALL_A: u32 = 0x61;
const SMALL_E: u32 = 0x65;
const SMALL_N: u32 = 0x6e;
const SMALL_T: u32 = 0x74;
const SMALL_U: u32 = 0x75;
const OPEN_OBJECT: u32 = 0x7b;
const CLOSE_OBJECT: u32 = 0x7d;
const LOWER_CASE: u32 = 0x20;
// Four letters, read as one little-endian number.
const NULL: u32 = 0x6c6c756e;
const TRUE: u32 = 0x65757274;
const FALS: u32 = 0x736c6166;

/** The input up to `copied` has been dealt with, and the output ends at `written`. */
let copied: usize = 0;
export let written: usize = 0;

/** Whether the list may hold an integer with more digits than a double is sure to keep. */
export let hasLongInteger: bool = false;
const SAFE_DIGITS: usize = 15;

function byte(at: usize): u32 {
  return load<u8>(at);
}

function skipSpace(at: usize): usize {
  while (byte(at) <= 0x20 && (byte(at) === 0x20 || byte(at) === 0x0d || byte(at) === 0x09)) at++;
  return at;
}

function isDigit(at: usize): bool {
  return byte(at) - ZERO < 10;
}

function isHexDigit(at: usize): bool {
  return isDigit(at) || (byte(at) | LOWER_CASE) - SMALL_A < 6;
}

function skipDigits(at: usize): usize {
  if (!isDigit(at)) return INVALID;
  while (isDigit(at)) at++;
  return at;
}

function skipNumber(at: usize): usize {
  if (byte(at) === MINUS) at++;
  const start = at;
  at = byte(at) === ZERO ? at + 1 : skipDigits(at);
  if (at > start + SAFE_DIGITS) hasLongInteger = true;
  if (at !== INVALID && byte(at) === POINT) at = skipDigits(at + 1);
  if (at === INVALID || (byte(at) | LOWER_CASE) !== SMALL_E) return at;
  return skipDigits(byte(at + 1) === PLUS || byte(at + 1) === MINUS ? at + 2 : at + 1);
}

const SHORT_ESCAPES: usize = memory.data(256);
for (let index = 0; index < 8; index++) store<u8>(SHORT_ESCAPES + '"\\/bfnrt'.charCodeAt(index), 1);

/** A bit for each of the bytes that has this value. */
function placesOf(value: u32, bytes: v128): i32 {
  return i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>value)));
}

/** A line feed is one, so no scan runs past its line. */
function placesOfControls(bytes: v128): i32 {
  return i8x16.bitmask(i8x16.lt_u(bytes, i8x16.splat(0x20)));
}

/** The first quote, backslash or control character. */
function skipPlain(at: usize): usize {
  while (true) {
    const bytes = v128.load(at);
    const stops = placesOf(QUOTE, bytes) | placesOf(BACKSLASH, bytes) | placesOfControls(bytes);
    if (stops !== 0) return at + ctz(stops);
    at += 16;
  }
}

/** As `skipPlain`, but it passes `\n`, `\t` and `\"`. Source code has one in every line, and each stop costs a branch. */
function skipCommon(at: usize): usize {
  let escaped = 0;
  while (true) {
    const bytes = v128.load(at);
    const next = v128.load(at + 1);
    const backslashes = placesOf(BACKSLASH, bytes);
    const common = placesOf(SMALL_N, next) | placesOf(SMALL_T, next) | placesOf(QUOTE, next);
    escaped = (backslashes << 1) | (escaped >> 16);
    const stops = (placesOf(QUOTE, bytes) & ~escaped) | (backslashes & ~common) | placesOfControls(bytes);
    if (stops !== 0) return at + ctz(stops);
    at += 16;
  }
}

function skipEscape(at: usize): usize {
  if (byte(SHORT_ESCAPES + byte(at + 1))) return at + 2;
  const hasDigits = isHexDigit(at + 2) && isHexDigit(at + 3) && isHexDigit(at + 4) && isHexDigit(at + 5);
  return byte(at + 1) === SMALL_U && hasDigits ? at + 6 : INVALID;
}

function skipString(at: usize): usize {
  at = skipPlain(at + 1);
  while (byte(at) === BACKSLASH) {
    at = skipEscape(at);
    if (at === INVALID) return INVALID;
    at = skipCommon(at);
  }
  return byte(at) === QUOTE ? at + 1 : INVALID;
}

/** `levels` is how deep it may nest. */
function skipValue(at: usize, levels: i32, rule: usize): usize {
  if (byte(at) === QUOTE) return rule === BLANK ? blankString(at) : skipString(at);
  if (byte(at) === OPEN_OBJECT) return skipObject(at, levels, rule > BLANK ? rule : KEEP);
  if (byte(at) === OPEN_LIST) return skipList(at, levels, rule > BLANK ? rule : KEEP);
  const word = load<u32>(at);
  if (word === NULL || word === TRUE) return at + 4;
  return word === FALS && byte(at + 4) === SMALL_E ? at + 5 : skipNumber(at);
}

function skipList(at: usize, levels: i32, rules: usize): usize {
  if (levels === 0) return INVALID;
  const first = skipSpace(at + 1);
  if (byte(first) === CLOSE_LIST) return first + 1;
  do {
    at = skipValue(skipSpace(at + 1), levels - 1, rules);
    if (at === INVALID) return INVALID;
    at = skipSpace(at);
  } while (byte(at) === COMMA);
  return byte(at) === CLOSE_LIST ? at + 1 : INVALID;
}

/** Where rules apply, a key with an escape is left to the parser, since it could spell any name. */
function skipKey(at: usize, rules: usize): usize {
  if (byte(at) !== QUOTE) return INVALID;
  if (rules === KEEP) return skipString(at);
  const end = skipPlain(at + 1);
  return byte(end) === QUOTE ? end + 1 : INVALID;
}

function skipObject(at: usize, levels: i32, rules: usize): usize {
  if (levels === 0) return INVALID;
  const first = skipSpace(at + 1);
  if (byte(first) === CLOSE_OBJECT) return first + 1;
  let keptAny = false;
  do {
    const before = at;
    const key = skipSpace(at + 1);
    const keyEnd = skipKey(key, rules);
    if (keyEnd === INVALID) return INVALID;
    const colon = skipSpace(keyEnd);
    if (byte(colon) !== COLON) return INVALID;
    const value = skipSpace(colon + 1);
    const rule = rules === KEEP ? KEEP : ruleFor(key + 1, keyEnd - key - 2, rules);
    at = skipValue(value, levels - 1, rule);
    if (at === INVALID) return INVALID;
    at = skipSpace(at);
    if (rule !== DROP) keptAny = true;
    else dropMember(before, at, keptAny);
  } while (byte(at) === COMMA);
  return byte(at) === CLOSE_OBJECT ? at + 1 : INVALID;
}

function areEqual(a: usize, b: usize, length: usize): bool {
  for (let done: usize = 0; done < length; done += 16) {
    const differences = i8x16.bitmask(i8x16.ne(v128.load(a + done), v128.load(b + done)));
    if (differences !== 0) return done + ctz(differences) >= length;
  }
  return true;
}

/** An entry of a table is a rule in two bytes, the length of a name, and the name. The last has no name, and fits all. */
function ruleFor(name: usize, length: usize, table: usize): usize {
  let entry = RULES + table;
  while (byte(entry + 2) !== 0) {
    const size = <usize>byte(entry + 2);
    if (size === length && areEqual(entry + 3, name, length)) break;
    entry += 3 + size;
  }
  return load<u16>(entry);
}

/** `before` and `after` are its delimiters. The comma before it is dropped too, or the one after if it is first. */
function dropMember(before: usize, after: usize, keptAny: bool): void {
  copyUpTo(keptAny ? before : before + 1);
  copied = keptAny || byte(after) !== COMMA ? after : after + 1;
}

function blankString(at: usize): usize {
  const end = skipString(at);
  copyUpTo(at + 1);
  copied = end - 1;
  return end;
}

function writeEscape(unit: u32): void {
  store<u8>(written++, BACKSLASH);
  store<u8>(written++, SMALL_U);
  for (let shift = 12; shift >= 0; shift -= 4) {
    const digit = (unit >> shift) & 15;
    store<u8>(written++, digit + (digit < 10 ? ZERO : SMALL_A - 10));
  }
}

/** `at` is the first byte of a multi-byte character. The caller has checked that the input is UTF-8. */
function escapeCharacter(at: usize): usize {
  const length = clz(~(byte(at) << 24));
  let point = byte(at) & (0x7f >> length);
  for (let index: u32 = 1; index < length; index++) point = (point << 6) | (byte(at + index) & 0x3f);
  if (point > 0xffff) writeEscape(0xd7c0 + (point >> 10));
  writeEscape(point > 0xffff ? 0xdc00 + (point & 0x3ff) : point);
  return at + length;
}

/** Stops at `end`, or at the first byte of a wider character. */
function copyAscii(start: usize, end: usize): usize {
  const distance = written - start;
  let at = start;
  let wide: i32;
  do {
    const bytes = v128.load(at);
    v128.store(at + distance, bytes);
    wide = i8x16.bitmask(bytes);
    at += 16;
  } while (wide === 0 && at < end);
  at = min(at - 16 + <usize>ctz(wide | (1 << 16)), end);
  written = at + distance;
  return at;
}

/** V8 parses ASCII a third faster than text with one wider character in it, so those become JSON escapes. */
function copyUpTo(end: usize): void {
  let at = copied;
  while (at < end) {
    at = copyAscii(at, end);
    while (at < end && byte(at) > 0x7f) at = escapeCharacter(at);
  }
}

/** Makes a list of the records from `line` on, and gives the address of the first line that it does not hold. */
export function sift(line: usize, end: usize, rules: usize): usize {
  written = OUTPUT;
  hasLongInteger = false;
  while (line < end && byte(line) === OPEN_OBJECT && written < OUTPUT + LIST_SIZE) {
    const before = written;
    store<u8>(written++, before === OUTPUT ? OPEN_LIST : COMMA);
    copied = line;
    const recordEnd = skipValue(line, NESTING, rules);
    if (recordEnd === INVALID || byte(skipSpace(recordEnd)) !== LINE_FEED) {
      written = before;
      break;
    }
    copyUpTo(recordEnd);
    line = skipSpace(recordEnd) + 1;
  }
  store<u8>(written++, CLOSE_LIST);
  return line;
}
