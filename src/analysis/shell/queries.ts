// Commands that answer a question with their exit code, so that 1 means "no" and is no failure.
import { type Invocation, invocationOf } from "./invocation.js";
import { guessDialect, innerScript, MAX_NESTING } from "./nested.js";
import { type Dialect, visitCommands } from "./parse.js";

const SEARCH = /^(?:[efz]?grep|rg|ag|ack|findstr|select-string|sls|pgrep|pidof)$/;
const LOOK_UP = /^(?:which|where|type|command|get-command|test|\[\[?)$/;
const COMPARISON = /^(?:diff|cmp|fc)$/;
/** They pass on or announce what a query found, and do not fail by themselves. */
const PASSIVE =
  /^(?:echo|printf|true|head|tail|sort|uniq|wc|cut|tr|write-(?:host|output)|(?:select|sort|measure)(?:-object)?|out-\w+|\]\]?|)$/;
const SILENT = /^(?:cd|pushd|set-location|export|set|source|\.|)$/;
const READS = /^(?:pwd|ls|cat|sed|nl|find)$/;
/** What `grep -c` prints. */
const NONE_COUNTED = /(?:^|:)0$/;
const COMPLAINT =
  /\b(?:fatal|error|exception|traceback|denied|cannot|unable to|timed out|no such file|not recognized)\b|(?:command not|no matches) found:?/i;

function kindOf({ name, args }: Invocation): "search" | "comparison" | undefined {
  if (SEARCH.test(name) || LOOK_UP.test(name)) return "search";
  if (COMPARISON.test(name)) return "comparison";
  if (name !== "git") return undefined;
  const verb = args.find((arg, at) => !arg.startsWith("-") && !/^-[Cc]$/.test(args[at - 1] ?? ""));
  if (verb === "grep" || verb === "check-ignore") return "search";
  return verb === "diff" && args.some((arg) => /^--(?:quiet|exit-code|no-index)$/.test(arg)) ? "comparison" : undefined;
}

/** In order, with the commands of a nested shell in its place. */
function programsOf(script: string, dialect: Dialect, nesting = 0): Invocation[] {
  const programs: Invocation[] = [];
  visitCommands(script, dialect, (command) => {
    const invocation = invocationOf(command.words);
    const inner = nesting < MAX_NESTING ? innerScript(command, invocation, dialect) : undefined;
    for (const program of inner?.[0] ? programsOf(...inner, nesting + 1) : [invocation]) programs.push(program);
  });
  return programs;
}

/** A program and a shell put their name before a complaint, in any language. `which` does so before a plain "no". */
function isSigned(line: string, programs: ReadonlySet<string>): boolean {
  const name = /^(?:\/\S*\/)?([\w.-]+)(?::\d+)?[:：] /.exec(line)?.[1];
  return name !== undefined && name !== "which" && (programs.has(name) || /^(?:ba|z|da)?sh$/.test(name));
}

/** A script whose exit code is that of a query. */
interface QueryScript {
  readonly script: string;
  readonly programs: readonly Invocation[];
  readonly query: Invocation;
}

export function asQueryScript(script: string): QueryScript | undefined {
  const programs = programsOf(script, guessDialect(script));
  const query = programs.findLast(({ name }) => !PASSIVE.test(name));
  return query && kindOf(query) ? { script, programs, query } : undefined;
}

/** Whether the output is what a sound run of these programs could print. */
function isOrdinary(output: readonly string[], { script, programs, query }: QueryScript): boolean {
  const names = new Set(programs.map(({ name }) => name));
  if (output.some((line) => isSigned(line, names))) return false;
  const others = programs.filter((program) => program !== query && !SILENT.test(program.name));
  const isComparison = kindOf(query) === "comparison";
  if (others.length === 0 && !isComparison && !LOOK_UP.test(query.name))
    return output.every((line) => NONE_COUNTED.test(line));
  // Such programs print the content of files, where any word may stand.
  if (others.every((other) => kindOf(other) || PASSIVE.test(other.name) || READS.test(other.name)))
    return isComparison || !COMPLAINT.test(output.at(-1) ?? "");
  // After `&&` the query may never have run.
  return !script.includes("&&") && !output.some((line) => COMPLAINT.test(line));
}

/** Whether the script failed only in that its last query found nothing. `output` has the lines that it printed. */
export function answeredNo(asked: QueryScript, exitCode: number | undefined, output: readonly string[]): boolean {
  const isNo = exitCode === 1 || (exitCode === 123 && asked.query.viaXargs);
  return output.length === 0 ? isNo || exitCode === undefined : isNo && isOrdinary(output, asked);
}
