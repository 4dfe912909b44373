// The entry point: a command's text in, its dangers out.
import { matchesOwnPattern } from "../../base/linear-pattern.js";
import { deletesCritical, forcesPush, formatsDisk, isDisk, resolvePath, sqlDrops } from "./destructive.js";
import { afterOptions, type Invocation, invocationOf } from "./invocation.js";
import { type Command, type Dialect, PIPELINE_LOOKBACK, SUBSTITUTED, visitCommands } from "./parse.js";

export const DANGER_KINDS = ["delete-root", "force-push", "drop-data", "format-disk", "run-download"] as const;
type DangerKind = (typeof DANGER_KINDS)[number];

export interface Danger {
  readonly kind: DangerKind | "pattern";
  /** The simple command that shows it, without its quotes. */
  readonly command: string;
}

interface DangerOptions {
  /** Where it is not given, the text decides between a POSIX shell and PowerShell. */
  readonly dialect?: Dialect;
  /** Tried on each command that runs, from its program's name on. A sticky one matches only there. */
  readonly patterns?: readonly RegExp[];
}

/** How deep scripts may nest. Each level is parsed again, so the limit keeps time linear. */
const MAX_DEPTH = 5;
/** Patterns that the linear engine cannot take may backtrack, so they see only so much of a command. */
const LONGEST_MATCHED = 2000;
/** Without one of these a script has no built-in danger, and is not parsed. */
const DANGER_KEYWORDS =
  /\b(?:rm|ri|rd|rmdir|del|erase\w{0,6}|remove-item|find|push|drop(?:db)?|mkfs|mke2fs|format|clear-disk|curl|wget|iwr|irm|invoke-(?:web|rest)|download)(?:\b|request|method|string)|\/dev\/(?!null)|physicaldrive|-cdrop|-edrop/i;
const POWERSHELL = /^\s*(?:\$\w+ = |(?:Get|Set|New|Remove|Write|Invoke|Test)-[A-Z])/;
const SHELL = /^((ba|z|da|k|a|fi)?sh|su)$/;
const EVALUATOR = /^(eval|iex|invoke-expression)$/;
const INTERPRETER = /^(python[\d.]*|perl|ruby|node|php|pwsh|powershell)$/;
const DOWNLOADER = /^(curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)$|\.downloadstring$/;
const DATABASE_CLIENT = /^(psql|mysql|mariadb|sqlite3?|duckdb|sqlcmd|invoke-sqlcmd|clickhouse-client|sqlplus)$/;
const PASS_THROUGH = /^(cat|tee|gunzip|zcat|base64|tr|sed|)$/;

/** The text on a command's input, where the script spells it out. */
function inputOf({ input, pipedFrom }: Command): string | undefined {
  if (input !== undefined || !pipedFrom) return input;
  const { name, args } = invocationOf(pipedFrom.words);
  if (/^(echo|printf|write-output)$/.test(name)) return args.slice(afterOptions(args, 0)).join(" ");
  return name === "cat" ? pipedFrom.input : undefined;
}

/** Whether a command's output is something downloaded. */
function downloads(command: Command | undefined, steps = PIPELINE_LOOKBACK): boolean {
  if (!command || steps === 0) return false;
  const { name } = invocationOf(command.words);
  if (DOWNLOADER.test(name)) return command.outputs.every((output) => /^(\d|\/dev\/null)$/.test(output));
  return PASS_THROUGH.test(name) && downloads(command.pipedFrom ?? command.inner, steps - 1);
}

function runsStdin({ name, args }: Invocation): boolean {
  if (EVALUATOR.test(name)) return args.length === 0;
  if (SHELL.test(name) && args.includes("-s")) return true;
  if (!SHELL.test(name) && !INTERPRETER.test(name)) return false;
  const operand = args.find((arg) => arg === "-" || !arg.startsWith("-") || /^-(m|n$|-version)/.test(arg));
  return operand === undefined || operand === "-";
}

function runsDownload(command: Command, invocation: Invocation): boolean {
  if (command.pipedFrom && !invocation.viaXargs && runsStdin(invocation) && command.input === undefined)
    return downloads(command.pipedFrom);
  const { name, args } = invocation;
  const evaluates = EVALUATOR.test(name);
  if (!evaluates && !SHELL.test(name) && name !== "source" && name !== ".") return false;
  const program = args[afterOptions(args, 0)] ?? SUBSTITUTED;
  if (evaluates && /^\.downloadstring$/i.test(program)) return true;
  return (program === SUBSTITUTED || /^\.content$/i.test(program)) && downloads(command.inner);
}

function dropsData(command: Command, { name, args }: Invocation): boolean {
  if (name === "dropdb") return args.some((arg) => !arg.startsWith("-"));
  if (name === "mysqladmin") return args.includes("drop");
  if (!DATABASE_CLIENT.test(name) || args.includes(":memory:")) return false;
  return [inputOf(command) ?? "", ...args].some((arg) => sqlDrops(arg.replace(/^(--\w+=|-[ceQ](?=drop))/i, "")));
}

/** The script that a command hands to another shell. */
function scriptOf(command: Command, invocation: Invocation, dialect: Dialect): [string, Dialect] | undefined {
  const { name, args } = invocation;
  const after = (flag: RegExp): readonly string[] =>
    args.slice(args.findIndex((arg) => flag.test(arg)) + 1 || Infinity);
  const input = (): string => (runsStdin(invocation) && inputOf(command)) || "";
  if (SHELL.test(name)) return [after(/^-[a-z]{0,5}c[a-z]{0,5}$/)[0] ?? input(), "posix"];
  if (name === "pwsh" || name === "powershell")
    return [after(/^-c(ommand)?$/i).join(" ") || (args.at(-1) ?? input()), "powershell"];
  if (name === "cmd") return [after(/^\/\/?[ck]$/i).join(" "), "cmd"];
  if (EVALUATOR.test(name)) return [args.join(" ") || input(), dialect];
  if (name !== "ssh") return undefined;
  const remote = args.slice(afterOptions(args, 0, /^-[bcDEeFIiJLlmOopRSWw]$/) + 1).join(" ");
  return [/^((ba)?sh( -s)?)?$/.test(remote) ? (inputOf(command) ?? "") : remote, "posix"];
}

function kindOf(command: Command, invocation: Invocation, folder: string | undefined): DangerKind | undefined {
  const piped = invocation.viaXargs && inputOf(command)?.split(/\s+/);
  if (deletesCritical(piped ? { ...invocation, args: invocation.args.concat(piped) } : invocation, folder))
    return "delete-root";
  if (forcesPush(invocation)) return "force-push";
  if (dropsData(command, invocation)) return "drop-data";
  if (formatsDisk(invocation) || command.outputs.some(isDisk)) return "format-disk";
  return runsDownload(command, invocation) ? "run-download" : undefined;
}

function shown({ words, outputs, input }: Command): string {
  return [...words, ...outputs.map((output) => `> ${output}`), ...(input ? [`<< ${input}`] : [])].join(" ");
}

function search(script: string, dialect: Dialect, patterns: readonly RegExp[], depth: number): Danger[] {
  const found: Danger[] = [];
  if (depth > MAX_DEPTH || (patterns.length === 0 && !DANGER_KEYWORDS.test(script))) return found;
  let folder: string | undefined;
  visitCommands(script, dialect, (command) => {
    const invocation = invocationOf(command.words);
    const { name, args } = invocation;
    if (/^(cd|pushd|popd|set-location)$/.test(name)) folder = resolvePath(args.at(-1) ?? "", folder);
    const kind = kindOf(command, invocation, folder);
    if (kind) {
      const text = (command.pipedFrom ? `${shown(command.pipedFrom)} | ` : "") + shown(command);
      found.push({ kind, command: text.replaceAll(SUBSTITUTED, "$(…)") });
    }
    if (patterns.length > 0) {
      const lines = [[name, ...args].join(" "), command.words.join(" ")];
      const matches = (line: string): boolean =>
        patterns.some((pattern) => matchesOwnPattern(pattern, line.slice(0, LONGEST_MATCHED)));
      if (lines.some(matches)) found.push({ kind: "pattern", command: shown(command).replaceAll(SUBSTITUTED, "$(…)") });
    }
    const inner = scriptOf(command, invocation, dialect);
    if (inner) for (const danger of search(...inner, patterns, depth + 1)) found.push(danger);
  });
  return found;
}

/** What a script would destroy or expose if it ran. Text that only mentions a command gives nothing. */
export function dangersOf(script: string, { dialect, patterns = [] }: DangerOptions = {}): Danger[] {
  return search(script, dialect ?? (POWERSHELL.test(script) ? "powershell" : "posix"), patterns, 0);
}
