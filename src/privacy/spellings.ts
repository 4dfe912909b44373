// The ways in which a secret turns up again: escaped, encoded, decoded, or without its prefix.
import { tryJson } from "../base/json.js";
import { stringifyJson } from "../base/long-integers.js";
import { findSecrets } from "./secrets/find.js";
import type { SecretKind } from "./secrets/kinds.js";
import { keyLinesOf } from "./secrets/private-keys.js";
import { looksRandom } from "./secrets/randomness.js";
import { decodedText, isSecretValue, SHORTEST_SECRET } from "./secrets/values.js";

function percentDecoded(value: string): string {
  return value.replace(/%([2-7][\dA-Fa-f])/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** The secrets inside an encoded one: those of a file, or the password after a user's name. */
function innerSecretsOf(value: string): string[] {
  const text = decodedText(value)?.trim() ?? "";
  const inner = findSecrets(text).flatMap(({ kind, start, end }) => spellingsOf(kind, text.slice(start, end)));
  const password = text.slice(text.indexOf(":") + 1);
  return isSecretValue(password, "password") ? [...inner, password] : inner;
}

export function spellingsOf(kind: SecretKind, value: string): string[] {
  // The last line of a key may be too short to be told from other text.
  if (kind === "private-key" && !decodedText(value)) return keyLinesOf(value).filter(({ length }) => length >= 12);
  const unescaped = tryJson(`"${value}"`);
  const plain = new Set([value, percentDecoded(value), typeof unescaped === "string" ? unescaped : value]);
  const encoded = [...plain].flatMap((text) => [
    stringifyJson(text).slice(1, -1),
    new URLSearchParams({ "": text }).toString().slice(1),
    encodeURIComponent(text.toWellFormed()),
    Buffer.from(text)
      .toString("base64")
      .replace(/={1,2}$/, ""),
  ]);
  // The start of a JWT is the same in all of its kind.
  const pieces = value
    .match(/[A-Za-z\d]{16,65536}/g)
    ?.filter((piece) => !piece.startsWith("eyJ") && looksRandom(piece));
  return [...plain, ...encoded, ...(pieces ?? []), ...innerSecretsOf(value)].filter(
    ({ length }) => length >= SHORTEST_SECRET,
  );
}
