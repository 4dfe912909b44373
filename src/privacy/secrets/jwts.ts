// Signed JSON Web Tokens.
import { isObject, tryJson } from "../../base/json.js";
import { isDummy } from "./dummies.js";
import type { Secret } from "./kinds.js";

const JWT = /(?<![\w-])(eyJ[\w-]{8,})\.(eyJ[\w-]{4,})\.([\w-]{40,})/g;

const decoded = (segment: string): string => Buffer.from(segment, "base64url").toString();

/** The claims of well-known tutorials, of Supabase's public and local keys, and of GitHub's links to images. */
const PUBLIC_CLAIMS = /"(?:1234567890|John Doe|joe|supabase-demo)"|"role": ?"anon"|githubusercontent\.com","key"/;

/** The tokens in `word`, which starts at `offset` of its text. */
export function addJwts(word: string, offset: number, found: Secret[]): void {
  for (const { index, 0: token, 1: header = "", 2: claims = "", 3: signature = "" } of word.matchAll(JWT)) {
    const fields = tryJson(decoded(header));
    if (!isObject(fields) || !("alg" in fields) || PUBLIC_CLAIMS.test(decoded(claims)) || isDummy(signature)) continue;
    found.push({ kind: "jwt", start: offset + index, end: offset + index + token.length });
  }
}
