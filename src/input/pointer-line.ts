// The lines on which values of a JSON document start. Parsing keeps no places, so the text is read again on demand.
import { tryJson } from "../base/json.js";
import { type Loc, pointerKey } from "../model/values.js";
import type { InputFile } from "./file.js";
import { type Line, linesOf } from "./lines.js";

interface Container {
  readonly pointer: string;
  /** The index of a list's current item, or the key of an object's, which is undefined until it has been read. */
  member: number | string | undefined;
}

/** Neither a string nor any other token of JSON can hold a line end. */
function* tokensOf(text: string): Generator<[token: string, at: number], void> {
  const token = /[[\]{},"]|[^\s[\]{},":]+/g;
  const quoteOrEscape = /"|\\./gs;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    if (found[0] === '"') {
      quoteOrEscape.lastIndex = token.lastIndex;
      let stop = quoteOrEscape.exec(text);
      while (stop && stop[0] !== '"') stop = quoteOrEscape.exec(text);
      token.lastIndex = stop ? quoteOrEscape.lastIndex : text.length;
    }
    yield [text.slice(found.index, token.lastIndex), found.index];
  }
}

/** Moves the open containers past a token, and gives the pointer of the value that it starts, if any. */
function advance(open: Container[], token: string): string | undefined {
  const parent = open.at(-1);
  if (token === "}" || token === "]") open.pop();
  else if (parent && token === ",") parent.member = typeof parent.member === "number" ? parent.member + 1 : undefined;
  else if (parent && parent.member === undefined) parent.member = pointerKey(String(tryJson(token)));
  else {
    const pointer = parent ? `${parent.pointer}/${parent.member}` : "";
    if (token === "{" || token === "[") open.push({ pointer, member: token === "[" ? 0 : undefined });
    return pointer;
  }
  return undefined;
}

/** Without `pointers`, all are found. One that names nothing is left out. Of a repeated key the last counts, as in `JSON.parse`. */
export function linesOfPointers(
  lines: Iterable<Pick<Line, "text" | "number">>,
  pointers?: Iterable<string>,
): Map<string, number> {
  const wanted = pointers && new Set(pointers);
  const found = new Map<string, number>();
  const open: Container[] = [];
  for (const { text, number } of lines) {
    for (const [token] of tokensOf(text)) {
      const pointer = advance(open, token);
      // The document has ended, or is not JSON at all.
      if (open.length === 0) return found;
      if (pointer !== undefined && (wanted?.has(pointer) ?? true)) found.set(pointer, number);
    }
  }
  return found;
}

/** The positions in a document of the `[`, each comma and the `]` of the list at `pointer`. */
export function delimitersOf(text: string, pointer: string): number[] {
  const open: Container[] = [];
  let positions: number[] = [];
  for (const [token, at] of tokensOf(text)) {
    if ((token === "," || token === "]") && open.at(-1)?.pointer === pointer) positions.push(at);
    if (advance(open, token) === pointer) positions = [at];
  }
  return positions;
}

/** The file of the last lookup. From its second lookup on, the lines of all its pointers are cached. */
let latest: { readonly file: InputFile; all?: Map<string, number> } | undefined;

/** A file with a list of sessions gets one lookup per session, and must not be read again for each. */
function linesIn(file: InputFile, pointers: readonly string[]): Map<string, number> {
  if (pointers.length === 0) return new Map();
  if (latest?.file === file) latest.all ??= linesOfPointers(linesOf(file));
  else latest = { file };
  return latest.all ?? linesOfPointers(linesOf(file), pointers);
}

/** The items, with a line on each place in `file` that had only a pointer. The file is read only if there is one. */
export function withLines<Item extends { readonly loc: Loc }>(items: readonly Item[], file: InputFile): Item[] {
  const pointerOf = ({ loc }: Item): string | undefined =>
    loc.file === file.label && loc.line === undefined && loc.table === undefined ? loc.pointer : undefined;
  const pointers = items.flatMap((item) => pointerOf(item) ?? []);
  const lines: ReadonlyMap<string | undefined, number> = linesIn(file, pointers);
  return items.map((item) => {
    const line = lines.get(pointerOf(item));
    return line === undefined ? item : { ...item, loc: { ...item.loc, line } };
  });
}
