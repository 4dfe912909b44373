// The cookies of a `Cookie` or `Set-Cookie` header that can hold a login.
import { endOfMatch } from "../spans.js";
import type { Finder, Secret } from "./kinds.js";
import { isSecretValue } from "./values.js";

const HEADER = /(?:cookies?(?:\\{0,7}["'])?\]?(?: ?(?:=>|[:=：,])| )| -b )[ \t[]{0,8}(?:\\{0,7}["'`])?/iy;
const VALUE = String.raw`[^\s;="'\x60\\]{0,4096}`;
const PAIR = new RegExp(
  String.raw`([\w.%$-]{1,64})=(?:\\{0,7}")?(${VALUE}(?:=${VALUE}){0,4})(?:\\{0,7}"(?=;))?(?:; ?)?`,
  "dy",
);

/** Attributes, and cookies that count visitors, keep a choice or guard a form. */
const HARMLESS =
  /^(?:path|domain|expires|_ga|_gid|_gcl|_fb[pc]|_hj|_cl[cs]k|__utm|hm_l|ajs_|mp_|amp_|optanon|sensorsdata|__cf|_cf|awsalb)|[cx]srf|consent|visitor|device|track|anon|locale|theme/i;

function addCookies(text: string, at: number, found: Secret[]): number | undefined {
  let done = endOfMatch(HEADER, text, at);
  if (done < 0) return undefined;
  PAIR.lastIndex = done;
  for (let pair = PAIR.exec(text); pair; pair = PAIR.exec(text)) {
    const { 1: name = "", 2: value = "" } = pair;
    const [start, end] = pair.indices?.[2] ?? [0, 0];
    done = PAIR.lastIndex;
    if (!HARMLESS.test(name) && isSecretValue(value, "random")) found.push({ kind: "bearer-token", start, end });
  }
  return done;
}

export const cookies: Finder = { keywords: ["cookie", " -b"], add: addCookies };
