// AssemblyScript, built into dist/marks.wasm for src/privacy/secrets/marks.ts.
// Finds where keywords and long words start in UTF-16 text, sixteen characters at a time.

const SHORTEST_WORD = 16;
/** SiliconFlow's keys, which are small letters alone, just reach it. */
const RANDOM_SCORE = 51;

/** For the classes of three characters, the number of the first keyword that may start with them, counted from 1. */
const TRIGRAMS: usize = memory.data(1 << 15);
const LANES: usize = memory.data(32, 16);
/** Each keyword has a slot: its length, and its characters in ASCII. Those that start alike lie side by side. */
export const KEYWORDS: usize = memory.data(1 << 12);
export const SLOT: i32 = 32;

/** There is a zero before it. */
export const INPUT: usize = 1 << 16;
export const INPUT_LENGTH: usize = 1 << 14;
/** A mark is its place, times 256, plus the number of its keyword or else 0. */
export const MARKS: usize = 1 << 17;
memory.grow(4 - memory.size());

export let hasChinese: bool = false;
let marks: usize = 0;

/** The class of each ASCII character below the capitals. A letter's is its place in the alphabet. */
const SIGNS: usize = memory.data<u8>([27, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 30, 0, 28, 30, 0], 16);
const DIGITS: usize = memory.data<u8>([29, 29, 29, 29, 29, 29, 29, 29, 29, 29, 0, 0, 0, 0, 0, 0], 16);
const SPACE: u8 = 27;
const AT: u8 = 31;

/** V8 builds a constant vector anew at each use. One that was loaded stays in its register. */
function vector(byte: u8): v128 {
  v128.store(LANES, i8x16.splat(byte));
  return v128.load(LANES);
}

function isSmall(code: u32): bool {
  return code - 0x61 < 26;
}

function isLetter(code: u32): bool {
  return isSmall(code | 0x20);
}

function classOf(code: u32): u32 {
  if (isLetter(code)) return code & 31;
  if (code === 0x40) return AT;
  return code - 0x20 < 16 ? load<u8>(SIGNS + code - 0x20) : code - 0x30 < 16 ? load<u8>(DIGITS + code - 0x30) : 0;
}

/** Call it once, when the slots are filled. */
export function prepare(count: i32): void {
  for (let number = count; number > 0; number--) {
    const slot = KEYWORDS + (number - 1) * SLOT;
    // All trigrams that start with a shorter keyword lie in one range.
    const length = min<u32>(load<u8>(slot), 3);
    let first: u32 = 0;
    for (let index: u32 = 0; index < length; index++) first |= classOf(load<u8>(slot + index, 1)) << (10 - 5 * index);
    memory.fill(TRIGRAMS + first, <u8>number, 1 << (15 - 5 * length));
  }
}

function codeAt(index: i32): u32 {
  return load<u16>(INPUT + 2 * index);
}

function mark(start: i32, number: i32): void {
  store<i32>(MARKS + 4 * marks++, (start << 8) | number);
}

/** Whether a word, or a part of a name in camel case, ends before this place. */
function isBreak(index: i32): bool {
  const before = codeAt(index - 1);
  const after = codeAt(index);
  return !isLetter(before) || !isLetter(after) || (isSmall(before) && !isSmall(after));
}

function markKeyword(start: i32, first: i32): void {
  const initial = load<u8>(KEYWORDS + (first - 1) * SLOT, 1);
  for (let number = first; load<u8>(KEYWORDS + (number - 1) * SLOT, 1) === initial; number++) {
    const slot = KEYWORDS + (number - 1) * SLOT;
    const length = <i32>load<u8>(slot);
    let same = 0;
    for (; same < length; same++) {
      const code = codeAt(start + same);
      if ((isLetter(code) ? code | 0x20 : code) !== load<u8>(slot + same, 1)) break;
    }
    if (same < length || (length === 2 && !isBreak(start))) continue;
    const end = start + length;
    if (!isLetter(initial) || isBreak(end) || ((codeAt(end) | 0x20) === 0x73 && isBreak(end + 1))) {
      mark(start, number);
      return;
    }
  }
}

/** Most long words are names, and score too little. */
function markWord(start: i32): void {
  let score = 0;
  for (let index = start; score < RANDOM_SCORE; index++) {
    const code = codeAt(index);
    if (code - 0x30 < 10) score += 16;
    else if (code - 0x41 < 26) score += 5;
    else if (isSmall(code) || code - 0x2d < 2 || code === 0x2b || code === 0x5f || code === 0x7e) score += 1;
    else return;
  }
  mark(start, 0);
}

function trigramsOf(firsts: v128, seconds: v128, thirds: v128): v128 {
  return v128.or(v128.or(i16x8.shl(firsts, 10), i16x8.shl(seconds, 5)), thirds);
}

function keywordAt(lane: usize): u32 {
  return load<u8>(load<u16>(LANES + 2 * lane), TRIGRAMS);
}

function anyKeywordFrom(lane: usize): u32 {
  return keywordAt(lane) | keywordAt(lane + 1) | keywordAt(lane + 2) | keywordAt(lane + 3);
}

/** Gives the number of marks. */
export function scan(length: i32): i32 {
  marks = 0;
  memory.fill(INPUT + 2 * length, 0, 64);
  const zero = vector(0);
  const sixteen = vector(16);
  const caseBit = vector(0x20);
  const beforeA = vector(0x60);
  const afterZ = vector(0x7b);
  const underscore = vector(0x5f);
  const tilde = vector(0x7e);
  const space = vector(SPACE);
  const at = vector(0x40);
  const atClass = vector(AT);
  const signClasses = v128.load(SIGNS);
  const digitClasses = v128.load(DIGITS);
  let earlier = zero;
  let highest = zero;
  /** A bit for each of the last 32 characters that is part of a word. The newest is the highest. */
  let inWord: u32 = 0;
  for (let index = 0; index < length + 2; index += 16) {
    const low = v128.load(INPUT + 2 * index);
    const high = v128.load(INPUT + 2 * index, 16);
    highest = i16x8.max_u(highest, i16x8.max_u(low, high));
    const codes = i8x16.narrow_i16x8_u(low, high);
    const small = v128.or(codes, caseBit);
    const letters = v128.and(i8x16.gt_s(small, beforeA), i8x16.gt_s(afterZ, small));
    const sign = i8x16.sub(codes, caseBit);
    const signs = v128.or(i8x16.swizzle(signClasses, sign), i8x16.swizzle(digitClasses, i8x16.sub(sign, sixteen)));
    const classes = v128.or(
      v128.or(v128.and(letters, i8x16.sub(small, beforeA)), v128.and(i8x16.eq(codes, at), atClass)),
      signs,
    );

    const firsts = i8x16.shuffle(earlier, classes, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29);
    const seconds = i8x16.shuffle(earlier, classes, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    earlier = classes;
    v128.store(
      LANES,
      trigramsOf(
        i16x8.extend_low_i8x16_u(firsts),
        i16x8.extend_low_i8x16_u(seconds),
        i16x8.extend_low_i8x16_u(classes),
      ),
    );
    v128.store(
      LANES,
      trigramsOf(
        i16x8.extend_high_i8x16_u(firsts),
        i16x8.extend_high_i8x16_u(seconds),
        i16x8.extend_high_i8x16_u(classes),
      ),
      16,
    );
    if ((anyKeywordFrom(0) | anyKeywordFrom(4) | anyKeywordFrom(8) | anyKeywordFrom(12)) !== 0) {
      for (let lane = 0; lane < 16; lane++)
        if (keywordAt(lane) !== 0 && index + lane >= 2) markKeyword(index + lane - 2, keywordAt(lane));
    }

    const others = v128.or(i8x16.gt_s(signs, space), v128.or(i8x16.eq(codes, underscore), i8x16.eq(codes, tilde)));
    inWord = (inWord >>> 16) | (i8x16.bitmask(v128.or(letters, others)) << 16);
    let long = inWord & (inWord << 1);
    long &= long << 2;
    long &= long << 4;
    long &= long << 8;
    // The sixteenth character of a word, if it is among these.
    const reached = (long & ~(long << 1)) >>> 16;
    if (reached !== 0) markWord(index + <i32>ctz(reached) + 1 - SHORTEST_WORD);
  }
  hasChinese = v128.any_true(i16x8.ge_u(highest, i16x8.splat(0x4e00)));
  return <i32>marks;
}
