// The password or token before the `@` of an address.

import type { Finder, Secret } from "./kinds.js";
import { echoesNeighbour } from "./literals.js";
import { type Demand, isSecretValue } from "./values.js";

const SCHEME = String.raw`:\\?/\\?/`;
const USER = String.raw`[\w.%+@$-]{0,64}`;
/** People leave signs unescaped. Digits and a slash after the colon are a port and a path. */
const PASSWORD = String.raw`(?!\d{1,5}[/?])([^\s"'\x60\\]{4,256})`;
const HOST = String.raw`@[\w[$%{<(/](?![^\s/"'\x60\\,]{0,128}@)`;

/** In each, the group is the secret, which ends at the `@`. */
const FORMS = (
  [
    [`(?<=${SCHEME}${USER}:${PASSWORD})${HOST}`, "word"],
    // Go's MySQL driver.
    [String.raw`(?<=(?<![\w-])[\w-]{1,64}:([^\s"'\x60\\:]{4,128}))@(?:tcp|unix)\(`, "word"],
    // Oracle.
    [
      String.raw`(?<=(?:oracle:(?:thin|oci):|\b(?:sqlplus|expdp|impdp|conn|connect|userid=)(?: -\w{1,8}){0,2} ?["']?)\w{1,64}/([^\s"'\\]{4,64}))${HOST}`,
      "word",
    ],
    // A token in place of a user. Sentry's is meant to be public.
    [String.raw`(?<=${SCHEME}([\w-]{20,256})(?::(?:x-oauth-basic)?)?)@(?![\w.-]{0,64}sentry)`, "random"],
  ] satisfies [string, Demand][]
).map(([source, demand]) => ({ pattern: new RegExp(source, "y"), demand }));

function addUrlCredentials(text: string, at: number, found: Secret[]): undefined {
  // Most start a decorator or a package's scope.
  if (at === 0 || " \t\n\"'`".includes(text.charAt(at - 1))) return;
  for (const { pattern, demand } of FORMS) {
    pattern.lastIndex = at;
    const value = pattern.exec(text)?.[1];
    if (value === undefined || value.includes("://") || !isSecretValue(value, demand)) continue;
    const start = text.lastIndexOf(value, at - value.length);
    const end = start + value.length;
    if (!echoesNeighbour(text, { start, end, value })) found.push({ kind: "url-credentials", start, end });
  }
}

export const urlCredentials: Finder = { keywords: ["@"], add: addUrlCredentials };
