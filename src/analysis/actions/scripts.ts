// The operations of a shell script, in the order in which they run.
import type { Invocation } from "../shell/invocation.js";
import { guessDialect, innerScript, inputOf, MAX_NESTING } from "../shell/nested.js";
import { type Command, type Dialect, MAX_DEPTH, visitCommands } from "../shell/parse.js";
import { editing, patchFilesOf } from "./file-effects.js";
import { programOf } from "./launchers.js";
import { operandsOf } from "./operands.js";
import { type Effect, type Operation, UNREAD } from "./operation.js";
import { effectsOfProgram } from "./programs.js";
import { ONE_VARIABLE, Variables } from "./variables.js";
import { WorkingFolder } from "./working-folder.js";

const NO_FILE = /^(\d|-|\/dev\/\w+|\$null|nul|)$/i;
/** The output of a command, a placeholder of `find` or `xargs`, or a variable that is not the environment's. */
const UNKNOWN_PATH = /\0|\{\}|\$\{?(?![A-Z][A-Z_]+\b[^\n]|env:)/;
/** Past this many, a script is data that was pasted in. A heredoc's text is not counted. */
const MAX_WORDS = 10_000;

const isFile = (path: string): boolean => !NO_FILE.test(path);
const isNamed = (path: string): boolean => !UNKNOWN_PATH.test(path);

/** The text that a command plainly prints. */
function printed({ name, args }: Invocation, command: Command): string | undefined {
  if (name === "cat") return inputOf(command);
  return name === "echo" || name === "printf" ? operandsOf(args).join(" ").replaceAll("\\n", "\n") : undefined;
}

const PROGRAM_ALONE =
  /^[^,]*\.(exe|ps1|cmd|bat|sh)$|^(ls|dir|tree|pytest|make|yarn|iex|(Get|Remove|Invoke)-\w+)$|^\[[\w.]+\]::/i;

/** In PowerShell a value may stand where a command does, as in a method's arguments or a hash table. */
function isExpression(word: string, [first]: readonly string[]): boolean {
  if (PROGRAM_ALONE.test(word)) return false;
  return first === undefined || /^[=,+]/.test(first) || !/^[\w.\\/:-]+$/.test(word);
}

class Script {
  readonly operations: Operation[] = [];
  readonly #variables = new Variables();
  readonly #folder: WorkingFolder;
  /** The text of each file that it has written whole. */
  readonly #written = new Map<string, string | undefined>();
  #words = 0;

  constructor(folder: string | undefined) {
    this.#folder = new WorkingFolder(folder);
  }

  read(text: string, dialect: Dialect, depth: number): void {
    const start = this.#folder.depth;
    visitCommands(text, dialect, (command) => {
      if (this.#words > MAX_WORDS) return;
      const words = this.#variables.commandIn(command.words, dialect);
      this.#words += Math.max(words.length, command.words.length, 1) + command.outputs.length;
      this.#folder.enter(start + command.depth);
      if (this.#words > MAX_WORDS || command.depth >= MAX_DEPTH) this.operations.push(UNREAD);
      else this.#run(words, command, dialect, depth);
    });
    this.#folder.enter(start);
  }

  #run(words: readonly string[], command: Command, dialect: Dialect, depth: number): void {
    const program = programOf(words);
    const { name, args } = program;
    const inner = innerScript(command, program, dialect);
    if (inner?.[0]) {
      this.#add({}, command, program);
      this.#runInner(name, ...inner, depth + 1);
    } else {
      const word = words[words.length - args.length - 1] ?? "";
      const isProgram = name !== "" && !(dialect === "powershell" && isExpression(word, args));
      for (const effect of isProgram ? effectsOfProgram(program, word, this.#withPatch(command, program)) : [{}])
        this.#add(effect, command, program);
    }
    if (name === "find") this.#runFound(args, command, dialect, depth);
    this.#folder.follow(name, this.#variables.expand(args.at(-1) ?? ""), command.inner);
    // Between `[[` and `]]`, `>` compares.
    const outputs = name === "[[" ? [] : command.outputs.filter(isFile);
    if (outputs.length > 0)
      this.#add(editing(outputs, command.appends ? "append" : "write", { added: printed(program, command) }), command);
  }

  /** A patch that the script has just written to a file is read as if it were the input. */
  #withPatch(command: Command, program: Invocation): Command {
    const input = patchFilesOf(program, command)
      .map((path) => this.#written.get(path))
      .find(Boolean);
    return input === undefined ? command : { ...command, input };
  }

  #runInner(shell: string, text: string, dialect: Dialect, depth: number): void {
    const outer = this.#folder.depth;
    this.#folder.enter(outer + 1);
    if (shell === "ssh") this.#folder.follow("cd", "~");
    if (depth > MAX_NESTING) this.operations.push(UNREAD);
    else this.read(ONE_VARIABLE.test(text) ? this.#variables.expand(text) : text, dialect, depth);
    this.#folder.enter(outer);
  }

  /** What `find` does with each file. */
  #runFound(args: readonly string[], command: Command, dialect: Dialect, depth: number): void {
    if (args.includes("-delete")) this.#add(editing([], "delete"), command);
    const start = args.findIndex((arg) => /^-(exec|execdir|ok)$/.test(arg)) + 1;
    const end = args.findIndex((arg, at) => at > start && (arg === ";" || arg === "+"));
    if (depth >= MAX_NESTING) this.operations.push(UNREAD);
    else if (start > 0)
      this.#run(args.slice(start, end < 0 ? undefined : end), { ...command, outputs: [] }, dialect, depth + 1);
  }

  #add(effect: Effect, command: Command, program?: Invocation): void {
    const given = program && command.inputFile ? [...(effect.reads ?? []), command.inputFile] : effect.reads;
    const allReads = given?.map((path) => this.#variables.expand(path)).filter(isFile);
    const allEdits = effect.edits
      ?.map((edit) => ({ ...edit, path: this.#variables.expand(edit.path) }))
      .filter(({ path }) => isFile(path));
    const [reads, edits] = [allReads?.filter(isNamed), allEdits?.filter(({ path }) => isNamed(path))];
    for (const { path, kind, added } of edits ?? []) this.#written.set(path, kind === "write" ? added : undefined);
    const hidesEdits = edits?.length !== allEdits?.length || (effect.action === "edit" && program?.viaXargs);
    // `cat a > b` prints nothing, and `| tee /dev/null` edits nothing.
    const isVoid = effect.action === "read" ? command.outputs.some(isFile) : effect.edits?.length && !allEdits?.length;
    this.operations.push({
      action: isVoid ? undefined : effect.action,
      reads,
      edits,
      hides: hidesEdits ? "edits" : reads?.length === allReads?.length ? effect.hides : "reads",
      code: effect.code,
      command,
      program,
      folder: this.#folder.of(program),
    });
  }
}

export function operationsOfScript(text: string, dialect: Dialect | undefined, folder?: string): Operation[] {
  const script = new Script(folder);
  script.read(text, dialect ?? guessDialect(text), 0);
  return script.operations;
}
