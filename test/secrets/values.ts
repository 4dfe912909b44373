// Values are made at run time, so that no file holds anything that looks like a credential.
import { createHash } from "node:crypto";

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const DIGITS = "0123456789";
const ALNUM = LOWER + UPPER + DIGITS;
const WORDS = "maple tiger harbor falcon mango winter panda copper lotus rocket velvet dragon cedar otter".split(" ");
const NAMES = "zhangwei lina wangfang liuyang chenjie xiaoyu haoran yuting marta daniel oliver priya".split(" ");

export const base64Of = (data: string | Buffer) => Buffer.from(data).toString("base64");
export const base64urlOf = (data: string | Buffer) => Buffer.from(data).toString("base64url");
const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export type Values = ReturnType<typeof valuesOf>;

/** Each group has its own stream, so that a new entry changes no value of another group. */
export function valuesOf(draw: number, stream: string) {
  let counter = 0;
  const bytes = (length: number) =>
    createHash("shake256", { outputLength: length }).update(`${draw}/${stream}/${counter++}`).digest();
  const below = (limit: number) => bytes(4).readUInt32BE() % limit;
  const pick = (items: string[]) => items[below(items.length)] ?? "";
  const from = (alphabet: string, length: number) =>
    Array.from({ length }, () => alphabet.charAt(below(alphabet.length))).join("");
  const alnum = (length: number) => from(ALNUM, length);
  const hex = (length: number) => from("0123456789abcdef", length);
  const digits = (length: number) => from("123456789", 1) + from(DIGITS, length - 1);
  const base64url = (length: number) => from(`${ALNUM}-_`, length);

  return {
    bytes,
    from,
    alnum,
    hex,
    digits,
    /** `length` counts characters, as it does in the other helpers. */
    base64url,
    base64: (length: number) => from(`${ALNUM}+/`, length),
    /** Padded Base64 of `count` bytes. */
    encoded: (count: number) => base64Of(bytes(count)),
    letters: (length: number) => from(LOWER + UPPER, length),
    lower: (length: number) => from(LOWER + DIGITS, length),
    upper: (length: number) => from(UPPER + DIGITS, length),
    base32: (length: number) => from(`${UPPER}234567`, length),
    uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-${from("89ab", 1)}${hex(3)}-${hex(12)}`,

    /** As a password manager makes them. Pass `symbols` where the syntax around allows only some. */
    generated(length = 16, symbols = "!@#$%^&*-_+=?") {
      const body = [...from(ALNUM + symbols, length - 5)];
      for (const kind of [LOWER, UPPER, DIGITS, symbols]) body.splice(below(body.length), 0, from(kind, 1));
      return alnum(1) + body.join("");
    },

    /** As people choose them: a word or a name, with digits and a symbol. */
    chosen(symbols = "@#!_") {
      const [word, name, symbol, year] = [pick(WORDS), pick(NAMES), from(symbols, 1), 1985 + below(41)];
      return pick([
        `${capitalised(word)}${symbol}${year}`,
        `${capitalised(name)}${symbol}${digits(4)}`,
        `${name}${year}${symbol}`,
        `${capitalised(word)}${capitalised(pick(WORDS))}${digits(2)}${symbol}`,
        `${from(UPPER, 1)}${from(LOWER, 2)}${symbol}${digits(6)}`,
      ]);
    },

    /** A chosen password with no symbol. */
    simple: () => pick([...WORDS, ...NAMES]) + digits(4),
    passphrase: () => `${pick(WORDS)}-${pick(WORDS)}-${pick(NAMES)}-${pick(WORDS)}-${digits(2)}`,

    jwt(claims: object = {}, alg = "HS256") {
      const iat = 1_750_000_000 + below(30_000_000);
      const parts = [
        { alg, typ: "JWT" },
        { sub: digits(7), ...claims, iat, exp: iat + 31_536_000 },
      ];
      const signature = base64urlOf(bytes(alg === "RS256" ? 256 : 32));
      return [...parts.map((part) => base64urlOf(JSON.stringify(part))), signature].join(".");
    },
  };
}

/** Joins fixed bytes, given in hex, with drawn ones. */
const binary = (...parts: (string | Buffer)[]) =>
  Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(part, "hex") : part)));

/** The length-prefixed fields of the SSH wire format. */
const fields = (...parts: (string | Buffer)[]) =>
  binary(...parts.flatMap((part) => [part.length.toString(16).padStart(8, "0"), Buffer.from(part)]));

const RSA_ALGORITHM = "300d06092a864886f70d0101010500";

/** Bodies with the opening bytes and the length of the real formats. They are not working keys. */
export function bodiesOf(v: Values) {
  const rsa = () => binary("308204a40201000282010100", v.bytes(1180));
  return {
    rsa,
    pkcs8: () => binary("308204be020100", RSA_ALGORITHM, "048204a8", rsa()),
    dsa: () => binary("308201bb02010002818100", v.bytes(436)),
    ec: () => binary("30770201010420", v.bytes(32), "a00a06082a8648ce3d030107a14403420004", v.bytes(64)),
    ed25519: () => binary("302e020100300506032b657004220420", v.bytes(32)),
    pgp: () => binary("95039804", v.bytes(4), "010800", v.bytes(1300)),
    openssh() {
      const [key, check] = [v.bytes(32), v.bytes(4)];
      const inner = binary(check, check, fields("ssh-ed25519", key, binary(v.bytes(32), key), "deploy@build"), "01");
      const head = binary(Buffer.from("openssh-key-v1\0"), fields("none", "none", ""), "00000001");
      return binary(head, fields(fields("ssh-ed25519", key), inner));
    },
    rsaPublic: () => binary("30820122", RSA_ALGORITHM, "0382010f003082010a0282010100", v.bytes(256), "0203010001"),
    pkcs1Public: () => binary("3082010a0282010100", v.bytes(256), "0203010001"),
    pgpPublic: () => binary("99010d04", v.bytes(4), "010800", v.bytes(620)),
    certificate: () => binary("3082035d30820245a003020102", v.bytes(852)),
    request: () => binary("3082026c30820154020100", v.bytes(613)),
    sshEd25519Public: () => fields("ssh-ed25519", v.bytes(32)),
    sshRsaPublic: () => fields("ssh-rsa", binary("010001"), binary("00", v.bytes(384))),
    sshEcdsaPublic: () => fields("ecdsa-sha2-nistp256", "nistp256", binary("04", v.bytes(64))),
  };
}

export const wrapped = (body: Buffer, width = 64) => base64Of(body).match(new RegExp(`.{1,${width}}`, "g")) ?? [];

export const armoured = (label: string, lines: string[]) => [
  `-----BEGIN ${label}-----`,
  ...lines,
  `-----END ${label}-----`,
];
