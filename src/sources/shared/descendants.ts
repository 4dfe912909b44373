import type { InputFile } from "../../input/file.js";
import type { ReadContext, Relative } from "../contract.js";

/** The files of a file's subagents and of theirs, parents first. */
export function descendantsOf(file: InputFile, context: ReadContext): Relative[] {
  const found = [...context.children(file)];
  for (const relative of found) for (const child of context.children(relative.file)) found.push(child);
  return found;
}
