// The one detector of secrets, for the gate, the reports, the page and redaction.
import { groupBy } from "../../base/collections.js";
import { merged } from "../spans.js";
import { isStandIn } from "../stand-ins.js";
import { assignments } from "./assignments.js";
import { commands } from "./commands.js";
import { cookies } from "./cookies.js";
import { type Finder, SECRET_KINDS, type Secret } from "./kinds.js";
import { addKeysAround } from "./long-words.js";
import { createScanner } from "./marks.js";
import { demandOf } from "./names.js";
import { armouredKeys, webKeys } from "./private-keys.js";
import { tables } from "./tables.js";
import { urlCredentials } from "./url-credentials.js";
import { isSecretValue, stricter } from "./values.js";
import { addWebhook } from "./webhooks.js";

const FINDERS: readonly Finder[] = [assignments, tables, cookies, urlCredentials, armouredKeys, webKeys, ...commands];
const BY_KEYWORD = groupBy(
  FINDERS.flatMap((finder) => finder.keywords.map((keyword) => ({ keyword, finder }))),
  ({ keyword }) => keyword,
);
let scan: ReturnType<typeof createScanner> | undefined;

/** As in `pw=a1#b2`. */
export const SHORTEST_TEXT = 8;

function addSecrets(text: string, found: Secret[]): void {
  scan ??= createScanner([...BY_KEYWORD.keys()]);
  const marks = scan(text);
  if (marks.length === 0) return;
  const doneBy = new Map<Finder, number>();
  let wordsDone = 0;
  for (const mark of marks) {
    if ("end" in mark) {
      addWebhook(text, mark.start, found);
      if (mark.start >= wordsDone) wordsDone = addKeysAround(text, mark, findSecrets, found);
      continue;
    }
    for (const { finder } of BY_KEYWORD.get(mark.keyword) ?? []) {
      const done = mark.start < (doneBy.get(finder) ?? 0) ? undefined : finder.add(text, mark.start, found);
      if (done !== undefined) doneBy.set(finder, done);
    }
  }
}

const byKind = (a: Secret, b: Secret): number => SECRET_KINDS.indexOf(a.kind) - SECRET_KINDS.indexOf(b.kind);

/**
 * In order, and without overlap. Secrets that overlap become one, of the kind of the first, or of the one that says most.
 * `name` is the key under which the text stands in structured data.
 */
export function findSecrets(text: string, name?: string): Secret[] {
  const found: Secret[] = [];
  if (text.length >= SHORTEST_TEXT) addSecrets(text, found);
  if (name !== undefined && isTelling(name)) addNamed(text, name, found);
  return found.length === 0
    ? found
    : merged(found.sort(byKind)).filter(({ start, end }) => !isStandIn(text.slice(start, end)));
}

/** Whether a name can make a secret of its value. */
export const isTelling = (name: string): boolean => demandOf(name) !== null || /cookies?$/i.test(name);

/** The value is read as if its name were written before it, and the whole of it is a literal. */
function addNamed(text: string, name: string, found: Secret[]): void {
  const demand = demandOf(name);
  if (demand && demand !== "bare key" && isSecretValue(text, stricter(demand, "password"))) {
    found.push({ kind: /authorization$/i.test(name) ? "bearer-token" : "assignment", start: 0, end: text.length });
  } else {
    const lead = `${name}: "`;
    for (const { kind, start, end } of findSecrets(`${lead}${text}"`))
      if (start >= lead.length)
        found.push({ kind, start: start - lead.length, end: Math.min(end - lead.length, text.length) });
  }
}
