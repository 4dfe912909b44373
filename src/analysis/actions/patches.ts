// The edits in the text of a patch: a unified diff, the `*** Begin Patch` form, or blocks to search and replace.
import type { Edit } from "./operation.js";

const ENVELOPE = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/;
const KINDS = { "Add File": "write", "Update File": "change", "Delete File": "delete", "Move to": "write" } as const;
const SEARCH = /^[<-]{3,} SEARCH\b.*\n/m;
const DIVIDER = /^={3,}\r?\n/m;
const REPLACE = /^[>+]{3,} REPLACE\b/m;
/** A block may say where to search, ahead of its text. */
const START_LINE = /^(?::(?:start|end)_line: ?\d+\r?\n)+-{3,}\r?\n/;
const UNIFIED_HEADER = /^(?:--- |\+\+\+ |diff |index )/;
const BETWEEN_FILES = /^(?:$|\*\*\* End |diff |index |Index: |={9}|(?:new|deleted) file mode )/;
const NO_FILE = "/dev/null";

type Header = Pick<Edit, "path" | "kind">;

const pathIn = (header: string): string => (header.slice(4).split("\t")[0] ?? "").trim().replace(/^[ab]\//, "");

/** The file that starts at this line, if one does. */
function headerAt(line: string, next = ""): Header | undefined {
  const [, verb, named = ""] = ENVELOPE.exec(line) ?? [];
  if (verb) return { path: named.trim(), kind: KINDS[verb as keyof typeof KINDS] };
  if (!line.startsWith("--- ") || !next.startsWith("+++ ")) return undefined;
  const [before, after] = [pathIn(line), pathIn(next)];
  if (after === NO_FILE) return { path: before, kind: "delete" };
  return { path: after, kind: before === NO_FILE ? "write" : "change" };
}

function changedLines(lines: readonly string[], sign: string): string {
  const changed = lines.filter((line) => line.startsWith(sign) && !line.startsWith(`${sign.repeat(3)} `));
  return changed.map((line) => line.slice(1)).join("\n");
}

/** Without the lines that name this file and the next. */
function bodyOf(lines: readonly string[]): string {
  const start = ENVELOPE.test(lines[0] ?? "") ? 1 : lines.findIndex((line) => !UNIFIED_HEADER.test(line));
  const end = lines.findLastIndex((line) => !BETWEEN_FILES.test(line));
  return start < 0 ? "" : lines.slice(start, end + 1).join("\n");
}

function editOfBlock(block: string, path: string): Edit {
  const [removed = "", rest = ""] = block.replace(START_LINE, "").split(DIVIDER);
  return { path, kind: "change", removed, added: rest.split(REPLACE)[0] };
}

/** `path` is the file that the call names beside the patch. */
export function editsInPatch(patch: string, path?: string): Edit[] {
  const blocks = path === undefined ? [] : patch.split(SEARCH).slice(1);
  if (path !== undefined && blocks.length > 0) return blocks.map((block) => editOfBlock(block, path));
  const lines = patch.split(/\r?\n/);
  const named = path === undefined || patch.includes("*** Begin Patch");
  const starts = named ? lines.flatMap((line, at) => (headerAt(line, lines[at + 1]) ? at : [])) : [0];
  return starts.map((start, index) => {
    const own = lines.slice(start, starts[index + 1]);
    const header = named ? headerAt(own[0] ?? "", own[1]) : undefined;
    return {
      path: path ?? "",
      kind: "change",
      ...header,
      removed: changedLines(own, "-"),
      added: changedLines(own, "+"),
      patch: bodyOf(own),
    };
  });
}
