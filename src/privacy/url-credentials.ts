// The password in `scheme://user:password@host`.
import type { Secret } from "./secret-kinds.js";
import { isStandIn, looksRandom } from "./stand-ins.js";

const AT_HOST = /(?<=:\\?\/\\?\/([\w.%+-]{0,64}):([\w.%+=!~^&*#$-]{8,256}))@([\w.-]{1,253})/y;

/** This machine, a container's name, and the domains that are reserved for examples. */
const UNREACHABLE_HOST = /^[^.]*$|^(?:127\.|0\.0\.0\.0)|example|your|^host\.|\.(?:test|invalid|localhost)$/i;
const REFERENCE = /^[$%]|\$[A-Z_]{3}|\*\*|\.\.\./;

/** People choose passwords too, so a mix of three sorts of character will do. */
function isPassword(password: string): boolean {
  if (REFERENCE.test(password) || isStandIn(password) || /p(?:@|%40|4)ss|pass|pwd/i.test(password)) return false;
  return looksRandom(password) || [/[a-z]/, /[A-Z]/, /\d/].every((sort) => sort.test(password));
}

export function addUrlCredentials(text: string, found: Secret[]): void {
  for (let end = text.indexOf("@"); end >= 0; end = text.indexOf("@", end + 1)) {
    AT_HOST.lastIndex = end;
    const match = AT_HOST.exec(text);
    if (!match) continue;
    const { 1: user, 2: password = "", 3: host = "" } = match;
    if (password === user || UNREACHABLE_HOST.test(host) || !isPassword(password)) continue;
    found.push({ kind: "url-credentials", start: end - password.length, end });
  }
}
