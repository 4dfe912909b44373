// The keys that a reader knows in the objects that hold conversation. Content under any other key is drift.
import { isAbsent, isObject, type JsonObject } from "../base/json.js";

/** Gives the first unknown key that may hold conversation. */
export type KnownKeys = (object: JsonObject) => string | undefined;

interface Declaration {
  /** The keys that hold its content. It should have at least one of them. */
  readonly needs?: readonly string[];
  /** The keys that name the tool of a call or a result. It should have one of these too. */
  readonly tool?: readonly string[];
  /** Keys with content that the producer writes every time, even as null. It lacks content if one is missing. */
  readonly always?: readonly string[];
  /** The other keys that the producer writes, whether or not the reader uses them. */
  readonly known?: readonly string[];
  /** The keys that hold an object, or a list of objects, with known keys of its own. */
  readonly inside?: Readonly<Record<string, KnownKeys>>;
}

const CONTENT_KEY = /^(text|content|arguments|args|parameters|params|input|output)$/;

/** These name or label a thing, however many words that takes. */
const LABEL_KEY = /(^|[_-]|[a-z](?=[A-Z]))(name|Name|title|Title|label|Label|path|Path|model|Model|date|Date|cwd)$/;

/** Three words, a word that ends a sentence, or a run of a script that has no spaces. */
const PROSE =
  /\p{L}[,:;]?\s+\p{L}{1,40}[,:;]?\s+\p{L}|\p{L}([.!?]$|[。！？，]|\r?\n)|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]{5}/u;

function holdsText(key: string, value: unknown, isContent = false): boolean {
  const inContent = isContent || CONTENT_KEY.test(key);
  if (typeof value === "string") return inContent ? value !== "" : !LABEL_KEY.test(key) && PROSE.test(value);
  if (Array.isArray(value)) return value.some((item) => holdsText(key, item, inContent));
  return isObject(value) && Object.entries(value).some(([name, member]) => holdsText(name, member, inContent));
}

/** Whether it could be the content that a block lacks, which may be as short as `ok` or `{ "page": 2 }`. */
function couldBeContent(value: unknown): boolean {
  return typeof value === "object"
    ? value !== null && Object.keys(value).length > 0
    : typeof value === "string" && value !== "";
}

function firstIn(value: unknown, keys: KnownKeys): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (!Array.isArray(value)) return keys(value as JsonObject);
  for (let index = 0; index < value.length; index++) {
    const found = firstIn(value[index], keys);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Looks into each of these members in turn. Most objects have one or none, and so need no loop. */
function keysInside([first, ...others]: readonly (readonly [string, KnownKeys])[]): KnownKeys | undefined {
  if (!first) return undefined;
  const [key, keys] = first;
  const rest = keysInside(others);
  return (object) => firstIn(object[key], keys) ?? rest?.(object);
}

function lacksContent(object: JsonObject, { needs = [], tool = [], always = [] }: Declaration): boolean {
  const lacksAll = (keys: readonly string[]): boolean => keys.length > 0 && keys.every((key) => isAbsent(object[key]));
  return lacksAll(needs) || lacksAll(tool) || always.some((key) => object[key] === undefined);
}

function declare(declaration: Declaration, isMessage: boolean): KnownKeys {
  const { needs = [], tool = [], always = [], known = [], inside = {} } = declaration;
  const names = new Set([...needs, ...tool, ...always, ...known, ...Object.keys(inside)]);
  const inner = keysInside(Object.entries(inside));
  /** The unknown key that holds text, or else, in a message that lacks its content, the first that could be that. */
  const strayKey = (object: JsonObject): string | undefined => {
    const lacks = lacksContent(object, declaration);
    const others = lacks || isMessage ? Object.keys(object).filter((key) => !names.has(key)) : [];
    const withText = others.find((key) => holdsText(key, object[key]));
    return withText ?? (lacks && isMessage ? others.find((key) => couldBeContent(object[key])) : undefined);
  };
  return (object) => {
    let found: string | undefined;
    // Nearly every message has only known keys, and needs no closer look.
    for (const key in object) {
      if (names.has(key)) continue;
      found = strayKey(object);
      break;
    }
    return found ?? inner?.(object);
  };
}

/** A message or a block. Text under an unknown key is drift, and where it lacks its content, so is any other value. */
export function messageKeys(declaration: Declaration): KnownKeys {
  return declare(declaration, true);
}

/** What lies around messages, and gains keys with every release. Its text is drift only where it lacks its content. */
export function envelopeKeys(declaration: Declaration): KnownKeys {
  return declare(declaration, false);
}

/** Chooses by the value of a key such as `type` or `role`. Without `otherwise`, other kinds are not looked into. */
export function keysBy(key: string, kinds: Readonly<Record<string, KnownKeys>>, otherwise?: KnownKeys): KnownKeys {
  const byKind = new Map<unknown, KnownKeys>(Object.entries(kinds));
  return (object) => (byKind.get(object[key]) ?? otherwise)?.(object);
}
