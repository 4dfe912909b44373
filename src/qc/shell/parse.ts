// Splits a script into simple commands in one pass. Any text parses; nothing is expanded.
export type Dialect = "posix" | "powershell" | "cmd";

export interface Command {
  readonly words: string[];
  /** The files that its output is redirected to. */
  readonly outputs: string[];
  /** The commands substituted into its words. */
  readonly inner: Command[];
  /** A heredoc or a here-string. */
  input?: string;
  readonly pipedFrom?: Command;
}

/** Stands in a word for the unknown output of a substitution. */
export const SUBSTITUTED = "\0";
const DEEPEST = 32;
const ESCAPES = { posix: "\\", powershell: "`", cmd: "^" };
const PLAIN = /[^\s\\`^'"$@;&|<>(){}]+/y;
const PLAIN_IN_QUOTES = /[^\\`"$]+/y;
const SEPARATOR = /\|\|?|[\n;)}]|&(?!>)|\{(?!\})/y;
const REDIRECTION = /<<<|<<-?|[<>][>&|]?/y;

const commandAfter = (pipedFrom?: Command): Command => ({ words: [], outputs: [], inner: [], pipedFrom });

class Parser {
  readonly commands: Command[] = [];
  #at = 0;
  #depth = 0;
  #heredocs: { command: Command; end: string; expands: boolean }[] = [];
  readonly #text: string;
  readonly #dialect: Dialect;

  constructor(text: string, dialect: Dialect, depth = 0) {
    this.#text = text;
    this.#dialect = dialect;
    this.#depth = depth;
  }

  #match(pattern: RegExp): string {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text)?.[0] ?? this.#text.charAt(this.#at);
    this.#at += found.length;
    return found;
  }

  #through(end: string): string {
    const found = this.#text.indexOf(end, this.#at);
    const text = this.#text.slice(this.#at, found < 0 ? undefined : found);
    this.#at += text.length + end.length;
    return text;
  }

  /** Reads commands up to `closer`, and gives the last. */
  list(closer?: string): Command | undefined {
    let command = commandAfter();
    let last: Command | undefined;
    const end = (piped = false): void => {
      if (command.words.length + command.outputs.length + command.inner.length === 0) return;
      this.commands.push(command);
      last = command;
      command = commandAfter(piped ? command : undefined);
    };
    while (this.#at < this.#text.length && this.#text[this.#at] !== closer) {
      SEPARATOR.lastIndex = this.#at;
      const separator = SEPARATOR.exec(this.#text)?.[0];
      if (separator === undefined) this.#element(command, closer);
      else {
        this.#at += separator.length;
        end(separator === "|");
        if (separator === "\n") this.#readHeredocs();
      }
    }
    this.#at++;
    end();
    return last;
  }

  /** Reads a comment, a group, a redirection, a space or a word. */
  #element(command: Command, closer?: string): void {
    const char = this.#text.charAt(this.#at);
    const pair = this.#text.slice(this.#at, this.#at + 2);
    if (char === "#" && this.#dialect !== "cmd") this.#match(/[^\n]*/y);
    else if (char === "(") this.#substitute(command, 1, ")");
    else if (pair === "<(" || pair === ">(") command.words.push(this.#substitute(command, 2, ")"));
    else if (char === "<" || char === ">") this.#redirect(command, closer);
    else if (pair === "{}") command.words.push(this.#match(/../y));
    else if (char === "&" || char.trim() === "") this.#at++;
    else {
      const word = this.#word(command, closer);
      const isDescriptor = this.#text[this.#at] === ">" && /^\d$/.test(word);
      if (word !== "" && !isDescriptor) command.words.push(word);
    }
  }

  #substitute(command: Command, opener: number, closer: string): string {
    this.#at += opener;
    if (this.#depth >= DEEPEST) return SUBSTITUTED;
    // Arithmetic, in which `<<` starts no heredoc.
    if (opener === 2 && this.#dialect === "posix" && this.#text[this.#at] === "(") this.#through("))");
    else {
      this.#depth++;
      const last = this.list(closer);
      this.#depth--;
      if (last) command.inner.push(last);
    }
    return SUBSTITUTED;
  }

  #redirect(command: Command, closer?: string): void {
    const operator = this.#match(REDIRECTION);
    this.#match(/[ \t]*/y);
    const start = this.#at;
    const word = this.#word(command, closer);
    if (operator === "<<<") command.input = word;
    else if (operator.startsWith("<<"))
      this.#heredocs.push({ command, end: word, expands: this.#at - start === word.length });
    else if (operator.startsWith(">")) command.outputs.push(word);
  }

  #readHeredocs(): void {
    for (const { command, end, expands } of this.#heredocs.splice(0)) {
      const start = this.#at;
      let stop = start;
      while (this.#at < this.#text.length && this.#through("\n").trim() !== end) stop = this.#at;
      command.input = this.#text.slice(start, stop);
      if (!expands || this.#depth >= DEEPEST) continue;
      const body = new Parser(command.input, this.#dialect, this.#depth + DEEPEST / 4);
      body.#expanded(command);
      for (const inner of body.commands) this.commands.push(inner);
    }
  }

  /** A substitution or a braced variable, if one starts here. */
  #expansion(command: Command): string | undefined {
    if (this.#dialect === "cmd") return undefined;
    if (this.#text.startsWith("$(", this.#at)) return this.#substitute(command, 2, ")");
    if (this.#text.startsWith("${", this.#at)) return `${this.#through("}")}}`;
    return this.#dialect === "posix" && this.#text[this.#at] === "`" ? this.#substitute(command, 1, "`") : undefined;
  }

  /** A backslash before anything but punctuation stays, so that a Windows path survives in a shell of unknown kind. */
  #escaped(): string {
    const char = this.#match(/.(?:\r\n|.)?/sy).slice(1);
    if (char.endsWith("\n")) return "";
    return this.#dialect === "posix" && /^[\w*]?$/.test(char) ? `\\${char}` : char;
  }

  #escapes(word: string): boolean {
    return this.#text[this.#at] === ESCAPES[this.#dialect] && !(word.length === 2 && /^[A-Z]:$/.test(word));
  }

  #expanded(command: Command, closer?: string): string {
    let text = "";
    while (this.#at < this.#text.length && this.#text[this.#at] !== closer)
      text += this.#escapes(text) ? this.#escaped() : (this.#expansion(command) ?? this.#match(PLAIN_IN_QUOTES));
    this.#at++;
    return text;
  }

  #word(command: Command, closer?: string): string {
    let word = "";
    while (this.#at < this.#text.length) {
      const char = this.#text.charAt(this.#at);
      if (char === closer || char.trim() === "" || ";&|<>()".includes(char)) break;
      if (this.#dialect === "powershell" && "{}".includes(char)) break;
      if (this.#escapes(word)) word += this.#escaped();
      else word += this.#quoted(command) ?? this.#expansion(command) ?? this.#match(PLAIN);
    }
    return word;
  }

  #quoted(command: Command): string | undefined {
    const opener = this.#text.slice(this.#at, this.#at + 3);
    if (/^@['"][\r\n]/.test(opener)) return this.#through(`\n${opener[1]}@`).slice(2);
    if (this.#dialect === "posix" && opener.startsWith("$'")) return this.#dollarQuoted();
    const quote = opener.charAt(0);
    if (quote !== '"' && (quote !== "'" || this.#dialect === "cmd")) return undefined;
    this.#at++;
    return quote === '"' ? this.#expanded(command, quote) : this.#through(quote);
  }

  #dollarQuoted(): string {
    let text = "";
    for (this.#at += 2; this.#at < this.#text.length && this.#text[this.#at] !== "'"; )
      text += this.#match(/\\.|[^\\']+/sy).replace(/^\\n/, "\n");
    this.#at++;
    return text;
  }
}

/** Every command of the script, with those inside substitutions. */
export function parseCommands(script: string, dialect: Dialect): Command[] {
  const parser = new Parser(script, dialect);
  parser.list();
  return parser.commands;
}
