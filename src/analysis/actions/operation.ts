// The smallest thing that a call does: one use of a tool, or one command of a script.
import type { Action } from "../../model/values.js";
import type { Invocation } from "../shell/invocation.js";
import type { Command } from "../shell/parse.js";

export interface Edit {
  /** As the call writes it. */
  readonly path: string;
  /** `write` gives the whole file, whether or not it was there. `restore` takes it back to a commit, or undoes an edit. */
  readonly kind: "write" | "append" | "change" | "delete" | "restore";
  /** The old and the new text, as far as the call shows them. Both may hold lines that stay. */
  readonly removed?: string;
  readonly added?: string;
  /** Where it comes from a patch: this file's lines of it, with their signs and context, and without its header. */
  readonly patch?: string;
}

/** What a tool or a program does. */
export interface Effect {
  /** Absent where it only serves other commands, as `cd` and a filter do. */
  readonly action?: Action;
  /** The files, folders and globs whose content it shows or copies. */
  readonly reads?: readonly string[];
  readonly edits?: readonly Edit[];
  /**
   * It reads or edits files that the call does not name, as a loop, `xargs` or a patch file does.
   * `commands` stands for the part of a script that was not read, and may do anything.
   */
  readonly hides?: "reads" | "edits" | "commands";
  /** A program's text that stands in the call, as after `python -c`. */
  readonly code?: string;
}

export interface Operation extends Effect {
  /** In a script: the command, and the program that it runs behind all wrappers, such as `pytest` in `uv run pytest`. */
  readonly command?: Command;
  readonly program?: Invocation;
  /** Where it runs, as far as this call says so with `cd` or an argument. It may be relative. */
  readonly folder?: string;
}

export const UNREAD: Operation = { action: "run", hides: "commands" };
export const hidesCommands = ({ hides }: Effect): boolean => hides === "commands";
export const UNREAD_SCRIPT = {
  en: "a script is too long or too deeply nested to be read in full",
  zh: "有脚本过长或嵌套过深，无法完整解析",
};
