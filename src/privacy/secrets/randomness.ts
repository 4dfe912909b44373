// Tells a generated value from words.

const HEXADECIMAL = /^(?=.*\d)(?=.*[a-f])[\da-f-]{16,}$/i;
const WORD = /[A-Z][a-z]{2,}|[a-z]{3,}|[A-Z]{4,}(?![a-z])/g;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}/;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Each letter, and those that follow it in 49 of 50 pairs in the words of code and pinyin. That is half of all pairs. */
const FOLLOWERS = `a:bcdfgiklmnoprstuvwxy b:aceijlorsuy c:acehiklmorstuy d:abdegijlmoprstu e:abcdefghiklmnopqrstuvwxy
  f:aefilorstuy g:aeghilmnorsu h:aeilmorstuy i:abcdefgklmnoprstuvxz j:aeiou k:aeilosu l:acdefilopstuvy m:abeilmopsu
  n:acdefghiklmnopstuvy o:abcdefgiklmnoprstuvwx p:acehiloprstuy q:iu r:abcdefgiklmnoprstuvwy s:acefhiklmnopstuwy
  t:acdefhilmoprstuwy u:abcdefgilmnoprst v:aeio w:aehinorsu x:ceiptu y:aceilmnopstu z:aehiou`;
const COMMON_PAIRS = new Set(FOLLOWERS.split(/\s+/).flatMap((row) => [...row.slice(2)].map((next) => row[0] + next)));

const lengthOf = (value: string, pattern: RegExp): number => value.match(pattern)?.join("").length ?? 0;

/** Whether a quarter of its letter pairs are rare in words. Camel case holds more abbreviations, so there it is a third. */
function isGibberish(value: string): boolean {
  let [pairs, rare] = [0, 0];
  for (const piece of value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []) {
    const letters = piece.toLowerCase();
    for (let end = 2; end <= letters.length; end++, pairs++) if (!COMMON_PAIRS.has(letters.slice(end - 2, end))) rare++;
  }
  return rare >= (/[a-z][A-Z]/.test(value) ? Math.max(4, pairs / 3) : Math.max(3, pairs / 4));
}

/** Two in five letters of English are vowels, and one in five of random letters. */
export function readsAsWords(value: string): boolean {
  if (UNPRONOUNCEABLE.test(value) || isGibberish(value)) return false;
  const inWords = lengthOf(value, WORD) >= lengthOf(value, /[A-Za-z\d]+/g) * 0.75;
  return inWords && lengthOf(value, /[aeiou]/gi) >= lengthOf(value, /[a-z]+/gi) * 0.28;
}

function isCamelCase(value: string): boolean {
  return lengthOf(value, /(?:^|[A-Z])[a-z]{2,}/g) >= value.length * 0.85;
}

/** Unlike a name or a path, a random value changes between digits, capitals and small letters all along. */
export function looksRandom(value: string): boolean {
  if (HEXADECIMAL.test(value)) return true;
  // Letters alone, as in a mailbox's app password, differ from words only in their sequence.
  if (/^[A-Za-z\d]{12,}$/.test(value) && isGibberish(value)) return true;
  const changes = (value.match(PIECE)?.length ?? 0) - lengthOf(value, /[_./ -]/g);
  return changes * 5 >= lengthOf(value, /[A-Za-z\d]+/g) && changes > 2 && !readsAsWords(value) && !isCamelCase(value);
}

/** The numbers that names in code hold. */
const USUAL_NUMBER = /^(?:\d|16|32|64|128|256|384|512|1024|2048|4096|509|25519)$/;

/** Whether a programmer could have given this name to a variable, a member or a type. */
export function readsAsName(name: string): boolean {
  const numbers = name.match(/\d+/g) ?? [];
  if (numbers.length > 2 || !numbers.every((number) => USUAL_NUMBER.test(number))) return false;
  const pieces = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const fragments = pieces.filter(
    (piece) => piece.length < 3 || !/[aeiouy]|^(?:str|pwd|cfg|src|ctx|pkg)$/i.test(piece),
  );
  const separators = lengthOf(name, /[^A-Za-z\d]/g);
  return fragments.length <= 2 + separators && (separators > 0 || !isGibberish(name));
}
