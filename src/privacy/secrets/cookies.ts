// The cookies of a `Cookie` or `Set-Cookie` header that can hold a login.
import type { Finder, Secret } from "./kinds.js";
import { isSecretValue } from "./values.js";

const HEADER = /(?:cookies?(?:\\{0,7}["'])?\]?(?: ?(?:=>|[:=：,])| )| -b )[ \t[]{0,8}(?:\\{0,7}["'`])?/iy;
const VALUE = String.raw`[^\s;="'\x60\\]{0,4096}`;
const PAIR = new RegExp(
  String.raw`([\w.%$-]{1,64})=(?:\\{0,7}")?(${VALUE}(?:=${VALUE}){0,4})(?:\\{0,7}"(?=;))?(?:; ?)?`,
  "dy",
);
const MOST_PAIRS = 64;

/** Attributes, and cookies that count visitors, keep a choice or guard a form. */
const HARMLESS =
  /^(?:path|domain|expires|_ga|_gid|_gcl|_fb[pc]|_hj|_cl[cs]k|__utm|hm_l|ajs_|mp_|amp_|optanon|sensorsdata|__cf|_cf|awsalb)|[cx]srf|consent|visitor|device|track|anon|locale|theme/i;

function addCookies(text: string, at: number, found: Secret[]): void {
  HEADER.lastIndex = at;
  if (!HEADER.test(text)) return;
  PAIR.lastIndex = HEADER.lastIndex;
  for (let count = 0; count < MOST_PAIRS; count++) {
    const pair = PAIR.exec(text);
    if (!pair) return;
    const { 1: name = "", 2: value = "" } = pair;
    const [start, end] = pair.indices?.[2] ?? [0, 0];
    if (!HARMLESS.test(name) && isSecretValue(value, "random")) found.push({ kind: "bearer-token", start, end });
  }
}

export const cookies: Finder = { keywords: ["cookie", " -b"], add: addCookies };
