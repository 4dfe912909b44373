// What a script of sed or `perl -pi` takes out of a file, and puts in.
import type { Edit } from "./operation.js";

const ADDRESS = String.raw`(?:\d+|\$|/((?:[^/\\\n]|\\.){0,500})/)`;
const RANGE = String.raw`(?:^|[;{\n]) {0,9}(?:${ADDRESS}(?:, ?(?:${ADDRESS}|\+\d+))?)? {0,9}`;
const FIELD = String.raw`((?:(?!\3)[^\\]|\\[^]){0,2000})`;
const COMMAND = new RegExp(
  String.raw`${RANGE}(?:s([^\w\s\\])${FIELD}\3${FIELD}\3(?=[gipeImsx\d]{0,9}(?:[\s;}]|$))|(d)\b|[aic](?:\\\n?| )([^]*))`,
  "g",
);

const ESCAPED: Readonly<Record<string, string>> = { n: "\n", t: "\t" };

const plain = (text: string): string => text.replace(/\\(.)/gs, (_, char: string) => ESCAPED[char] ?? char);

export function textsInSed(script: string): Pick<Edit, "removed" | "added"> {
  const [removed, added]: [string[], string[]] = [[], []];
  for (const [, address, , , pattern, replacement, deletes, inserted] of script.matchAll(COMMAND)) {
    const [before, after] = [pattern ?? (deletes && address), replacement ?? inserted];
    if (before) removed.push(plain(before));
    if (after) added.push(plain(after));
  }
  return { removed: removed.join("\n"), added: added.join("\n") };
}
