// Finds the edits in a reply's Markdown.

export interface Edit {
  readonly tool: "edit" | "write" | "patch";
  readonly args: { path?: string; search?: string; replace?: string; content?: string; diff?: string };
  /** Its first line in the reply, and the line after its last. */
  from: number;
  to: number;
}

export const SEARCH = /^<{5,9} SEARCH>?\s*$/;
export const DIVIDER = /^={5,9}\s*$/;
const REPLACE = /^>{5,9} REPLACE\s*$/;
const FENCE = /^(`{3,20}[\w+#.-]{0,40}|<\/?(source|code|pre|codeblock|sourcecode)>)\s*$/;
const LONGEST_PATH = 250;

const isFence = (line: string | undefined): boolean => FENCE.test(line ?? "");
const joined = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

/** Windows prints the path that a model wrote with either slash. */
export const pathKey = (path = ""): string => path.replaceAll("\\", "/").replace(/^\.\//, "");

function pathIn(line: string | undefined, named: ReadonlySet<string>): string | undefined {
  if (line === undefined || line.length > LONGEST_PATH || isFence(line) || REPLACE.test(line)) return undefined;
  const path = line.replace(/^[\s#*`]+/, "").replace(/(?<![\s:*`])[\s:*`]+$/, "");
  return named.has(pathKey(path)) || /^\S*[^\s.。]$/.test(path) ? path : undefined;
}

/** The path and first line of the block whose marker is at `start`. With no path, it uses the previous block's. */
function headOfBlock(
  lines: readonly string[],
  start: number,
  previous: Edit | undefined,
  named: ReadonlySet<string>,
): { path?: string; from: number } {
  const free = (at: number): string | undefined => (at >= (previous?.to ?? 0) ? lines[at] : undefined);
  const top = isFence(free(start - 1)) ? start - 1 : start;
  const path = pathIn(free(top - 1), named);
  if (path === undefined) return { path: pathIn(free(top - 2), named) ?? previous?.args.path, from: top };
  return { path, from: top === start && isFence(free(top - 2)) ? top - 2 : top - 1 };
}

/** SEARCH/REPLACE blocks, with the path before the fence or inside it. `named` are the paths that aider reported on. */
export function searchBlocks(lines: readonly string[], named: ReadonlySet<string>): Edit[] {
  const edits: Edit[] = [];
  let start: number | undefined;
  let divider: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (start === undefined) start = SEARCH.test(line) ? index : undefined;
    else if (divider === undefined) divider = DIVIDER.test(line) ? index : undefined;
    else if (REPLACE.test(line)) {
      const { path, from } = headOfBlock(lines, start, edits.at(-1), named);
      const args = {
        path,
        search: joined(lines.slice(start + 1, divider)),
        replace: joined(lines.slice(divider + 1, index)),
      };
      edits.push({ tool: "edit", args, from, to: index + (isFence(lines[index + 1]) ? 2 : 1) });
      start = undefined;
      divider = undefined;
    }
  }
  return edits;
}

/** Whole-file edits. They look like code examples, so only a path that aider reported on counts. */
export function wholeFiles(lines: readonly string[], named: ReadonlySet<string>): Edit[] {
  const edits: Edit[] = [];
  const [onlyPath] = named.size === 1 ? named : [];
  const unnamed: Edit[] = [];
  for (let open = 0; open < lines.length; open++) {
    if (!isFence(lines[open])) continue;
    const closer = /^`+/.exec(lines[open] ?? "")?.[0] ?? "</";
    let close = open + 1;
    while (close < lines.length && !(isFence(lines[close]) && lines[close]?.startsWith(closer))) close++;
    const path = pathIn(lines[open - 1], named);
    const content = joined(lines.slice(open + 1, close));
    if (path !== undefined && named.has(pathKey(path)))
      edits.push({ tool: "write", args: { path, content }, from: open - 1, to: close + 1 });
    else if (onlyPath) unnamed.push({ tool: "write", args: { path: onlyPath, content }, from: open, to: close + 1 });
    open = close;
  }
  // With one file in the chat, aider takes a fence without a path for that file.
  return edits.length === 0 && unnamed.length === 1 ? unnamed : edits;
}

function patchedPath(line: string, next = ""): string | undefined {
  if (line.startsWith("--- a/") && next.startsWith("+++ b/")) return next.slice("+++ b/".length);
  if (line.startsWith("--- ") && next.startsWith("+++ ")) return next.slice("+++ ".length);
  return /^\*\*\* (?:Add|Update|Delete) File: (.+)/.exec(line)?.[1];
}

/** Each file's part of a unified diff or of a `*** Begin Patch` envelope. */
export function patches(lines: readonly string[]): Edit[] {
  const edits: Edit[] = [];
  let open: Edit | undefined;
  for (const [index, line] of lines.entries()) {
    const path = patchedPath(line, lines[index + 1]);
    if (path !== undefined) {
      open = { tool: "patch", args: { path: path.trim() }, from: index, to: index };
      edits.push(open);
    } else if (isFence(line) || line.startsWith("*** End Patch")) open = undefined;
    if (open) open.to = index + 1;
  }
  for (const edit of edits) {
    edit.args.diff = joined(lines.slice(edit.from, edit.to));
    if (lines[edit.from - 1]?.startsWith("*** Begin Patch")) edit.from--;
    if (lines[edit.to]?.startsWith("*** End Patch")) edit.to++;
    if (isFence(lines[edit.from - 1])) edit.from--;
    if (isFence(lines[edit.to])) edit.to++;
  }
  return edits;
}
