// Tells a randomly generated value from a dummy that a person made up.

/** Each word is long enough, or delimited clearly enough, that a random value almost never contains it. */
const STAND_IN_WORD =
  /example|sample|placeholder|redacted|changeme|replace|dummy|secret|passw|foobar|deadbeef|qwerty|invalid|testing|(?:^|[_.-])(?:your|fake|mock|test|demo|here|xxx+)(?:$|[_.-])|(?:your|my|test|fake)_?(?:api|key|token)/i;

const LONGEST_CHANCE_SEQUENCE = 6;

/** Whether it counts up or repeats, as `abcdefg`, `1234567` and `xxxxxxx` do, or does so in pairs, as `a1b2c3d4e5`. */
function hasSequence(value: string): boolean {
  for (const stride of [1, 2]) {
    let length = stride;
    let lastStep = 0;
    for (let index = stride; index < value.length; index++) {
      const step = value.charCodeAt(index) - value.charCodeAt(index - stride);
      if (step !== 0 && step !== 1) length = stride;
      else length = step === lastStep ? length + 1 : stride + 1;
      if (length > LONGEST_CHANCE_SEQUENCE + 2 * (stride - 1)) return true;
      lastStep = step;
    }
  }
  return false;
}

export function isStandIn(value: string): boolean {
  return STAND_IN_WORD.test(value) || hasSequence(value) || new Set(value).size < Math.min(8, value.length / 2);
}

const HEXADECIMAL = /^(?=.*\d)(?=.*[a-f])[\da-f-]{16,}$/i;
const WORD = /[A-Z][a-z]{2,}|[a-z]{3,}|[A-Z]{4,}(?![a-z])/g;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}/;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

const lengthOf = (value: string, pattern: RegExp): number => value.match(pattern)?.join("").length ?? 0;

/** Two in five letters of English are vowels, and one in five of random letters. */
export function readsAsWords(value: string): boolean {
  if (UNPRONOUNCEABLE.test(value)) return false;
  const inWords = lengthOf(value, WORD) >= lengthOf(value, /[A-Za-z\d]+/g) * 0.75;
  return inWords && lengthOf(value, /[aeiou]/gi) >= lengthOf(value, /[a-z]+/gi) * 0.28;
}

/** Unlike a name or a path, a random value changes between digits, capitals and small letters all along. */
export function looksRandom(value: string): boolean {
  if (HEXADECIMAL.test(value)) return true;
  const changes = (value.match(PIECE)?.length ?? 0) - lengthOf(value, /[_./-]/g);
  return changes * 5 >= lengthOf(value, /[A-Za-z\d]+/g) && !readsAsWords(value) && !isCamelCase(value);
}

function isCamelCase(value: string): boolean {
  return lengthOf(value, /(?:^|[A-Z])[a-z]{2,}/g) >= value.length * 0.85;
}
