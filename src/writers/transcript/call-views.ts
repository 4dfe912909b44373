// What a reader of a transcript is shown of a call in place of its arguments: a command line, and edits.
import { codeModeOf, operationsOf } from "../../analysis/actions/calls.js";
import { commandsOfCodeMode } from "../../analysis/actions/code-mode.js";
import type { Edit, Operation } from "../../analysis/actions/operation.js";
import { isPatchArgument } from "../../analysis/actions/tools.js";
import { commandArgumentOf, scriptOf } from "../../analysis/shell/calls.js";
import { inputOf } from "../../analysis/shell/nested.js";
import { unlessEmpty } from "../../base/collections.js";
import { asObject, type JsonObject } from "../../base/json.js";
import type { Model } from "../../model/document.js";
import { Run } from "../../model/run/run.js";
import type { Call } from "../../model/run/thread.js";

export interface CallView {
  readonly command?: string;
  /** An edit has texts only where the call spells them out. */
  readonly edits?: readonly Edit[];
  /** The names of the arguments that those two leave out. */
  readonly others?: readonly string[];
  /** Its input is a program that does more than these edits, so all of it is shown too. */
  readonly withInput?: boolean;
}

/** Stands in a command for the text that an edit below it shows. */
const SHOWN_BELOW = "⋯";
const SCRIPT_OF_SHELL = /^(?:\S*\/)?(?:ba|z|da)?sh -\w*c$/;

const textsOf = ({ patch, removed, added }: Edit): string[] =>
  patch === undefined ? [removed, added].flatMap((text) => text || []) : [patch];

/** A pattern of sed, or a program that writes a file, is not the file's text. */
function isSpelledOut(edit: Edit, { command }: Operation, programs: ReadonlySet<string | undefined>): boolean {
  const given = (text: string): boolean => !command || text === inputOf(command) || command.words.includes(text);
  return edit.patch !== undefined || textsOf(edit).every((text) => !programs.has(text) && given(text));
}

function editsOf(call: Call): Edit[] {
  if (call.part.actions?.includes("edit") === false) return [];
  const operations = operationsOf(call);
  const programs = new Set(operations.map(({ code }) => code));
  return operations.flatMap((operation) =>
    (operation.action === "edit" ? (operation.edits ?? []) : []).map((edit): Edit => {
      const { path, kind, patch } = edit;
      if (!isSpelledOut(edit, operation, programs)) return { path, kind };
      return patch === undefined ? edit : { path, kind, patch };
    }),
  );
}

/** Only a whole text is taken out, so that what is left still reads as the command. */
function withoutEdits(text: string, edits: readonly Edit[]): string {
  let [shown, done] = ["", 0];
  for (const long of edits.flatMap(textsOf).filter((each) => each.trimEnd().includes("\n"))) {
    const at = text.indexOf(`\n${long.trimEnd()}`, done);
    if (at < 0) break;
    shown += `${text.slice(done, at)}\n${SHOWN_BELOW}`;
    done = at + 1 + long.trimEnd().length;
  }
  return shown + text.slice(done);
}

function quoted(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  return word.includes("'") && !/["$`\\]/.test(word) ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

function commandOf(call: Call, edits: readonly Edit[]): string | undefined {
  const script = scriptOf(call)?.trimEnd();
  if (!script) return undefined;
  const given = asObject(call.part.arguments)[commandArgumentOf(call) ?? ""];
  // The script quotes every word of a list, which is right and hard to read.
  if (!Array.isArray(given) || !script.startsWith("'")) return withoutEdits(script, edits);
  const words = given.map((word) => withoutEdits(String(word), edits));
  return words.length === 3 && SCRIPT_OF_SHELL.test(`${words[0]} ${words[1]}`) ? words[2] : words.map(quoted).join(" ");
}

/** Whether all of an argument is among these texts. An option that is off says nothing. */
function isAmong(value: unknown, texts: ReadonlySet<string>): boolean {
  if (typeof value === "string") return texts.has(value);
  const items = Array.isArray(value) ? value : Object.values(asObject(value));
  return items.length > 0 && items.every((item) => item === false || isAmong(item, texts));
}

/** The names of the arguments that a tool's edits do not show. */
function besideEdits(args: JsonObject, edits: readonly Edit[]): string[] {
  const texts = new Set(["", ...edits.flatMap((edit) => [edit.path, ...textsOf(edit)])]);
  const hasTexts = edits.some((edit) => textsOf(edit).length > 0);
  return Object.keys(args).filter((name) => !isAmong(args[name], texts) && !(hasTexts && isPatchArgument(name)));
}

function viewOfCodeMode(script: string, edits: Edit[]): CallView | undefined {
  const commands = commandsOfCodeMode(script);
  const command = commands && withoutEdits(commands.join("\n"), edits);
  if (!command && edits.length === 0) return undefined;
  return { command: command || undefined, edits: unlessEmpty(edits), withInput: !commands || undefined };
}

function viewOf(call: Call): CallView | undefined {
  const edits = editsOf(call);
  const script = codeModeOf(call);
  if (script !== undefined) return viewOfCodeMode(script, edits);
  const command = commandOf(call, edits);
  if (command === undefined && edits.length === 0) return undefined;
  const args = asObject(call.part.arguments);
  const others =
    command === undefined
      ? besideEdits(args, edits)
      : Object.keys(args).filter((name) => name !== commandArgumentOf(call));
  const isProgram = command === undefined && typeof call.part.arguments === "string" && !edits[0]?.patch;
  return { command, edits: unlessEmpty(edits), others: unlessEmpty(others), withInput: isProgram || undefined };
}

/** By the id of the call. Give the model as it is shown: all text here is taken from it. */
export function callViewsOf(model: Model): Record<string, CallView> {
  if (model.provenance.redacted === "anchor") return {};
  return Object.fromEntries(
    new Run(model).calls.flatMap((call) => {
      const view = viewOf(call);
      return view ? [[call.part.id, view]] : [];
    }),
  );
}
