// Snippets with exactly one secret each: a literal value that would let someone in. They are model-labelled, and were
// written without sight of the detector. Cases on which careful people would disagree are left out.
import { chineseAndProse } from "./forms/chinese-and-prose.js";
import { code } from "./forms/code.js";
import { commandLines } from "./forms/command-lines.js";
import { configuration } from "./forms/configuration.js";
import { connectionStrings } from "./forms/connection-strings.js";
import { headers } from "./forms/headers.js";
import { keys } from "./forms/keys.js";
import { providers } from "./forms/providers.js";
import { webhooks } from "./forms/webhooks.js";
import { valuesOf } from "./values.js";

/** `secret` is the part of `text` that must be hidden. Of a private key in lines, it is one line. */
export type Form = { group: string; name: string; text: string; secret: string };

const GROUPS = {
  Code: code,
  Configuration: configuration,
  "Connection strings": connectionStrings,
  "Command lines": commandLines,
  "Headers and cookies": headers,
  "Webhooks and bots": webhooks,
  "Private and encoded keys": keys,
  "Providers' keys": providers,
  "Chinese providers and prose": chineseAndProse,
};

export function formsOf(draw: number): Form[] {
  return Object.entries(GROUPS).flatMap(([group, rowsOf]) =>
    rowsOf(valuesOf(draw, group)).map(([name, secret, text]) => ({ group, name, text: text(secret), secret })),
  );
}
