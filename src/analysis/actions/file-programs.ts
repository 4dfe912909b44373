// The programs that read, search and edit files, in POSIX shells and cmd.
import type { Invocation } from "../shell/invocation.js";
import { inputOf } from "../shell/nested.js";
import type { Command } from "../shell/parse.js";
import { hasCmdletParameter, itemCopier } from "./cmdlets.js";
import { copying, editing, type Program, patching } from "./file-effects.js";
import { hasOption, operandsOf, valuesOf } from "./operands.js";
import type { Effect } from "./operation.js";
import { textsInSed } from "./sed.js";

const IN_PLACE = /^(-[a-zA-Z0-9]{0,4}i|--in-place)/;
const isSwitch = (word: string): boolean => /^\/[a-z]$/i.test(word);

/** With no file it is a filter, and adds nothing. */
function reading(reads: readonly string[], { viaXargs }: Invocation, { inputFile }: Command): Effect {
  if (viaXargs) return { action: "read", reads, hides: "reads" };
  return reads.length > 0 || inputFile ? { action: "read", reads } : {};
}

const reader =
  (takesValue?: RegExp): Program =>
  (invocation, command) =>
    reading(operandsOf(invocation.args, takesValue), invocation, command);

/** `--arg` and its like take a name and a value. `yq` may be given a verb first. */
const jq: Program = (invocation, command) => {
  const { args } = invocation;
  const names = (at: number): boolean => /^--(arg|argjson|slurpfile|rawfile)$/.test(args[at] ?? "");
  const own = args.filter((arg, at) => !names(at - 1) && !names(at - 2) && !/^(e|eval)$/.test(arg));
  return reading(operandsOf(own, /^(--indent|-[oIp])$/).slice(1), invocation, command);
};

const awk: Program = (invocation, command) => {
  const { args } = invocation;
  const files = operandsOf(args, /^-[Fvi]$/).slice(1);
  return args.includes("inplace") ? editing(files, "change") : reading(files, invocation, command);
};

const GREP_OPTION =
  /^(-[efABCjmgtTdM]|--(regexp|file|include|exclude|exclude-dir|sort|threads|glob|iglob|type|type-not|max-count|max-depth|context|replace))$/;

const grep: Program = ({ name, args, viaXargs }, { pipedFrom }) => {
  const hasPattern = hasOption(args, /^(-[ef]|--regexp|--files)$/);
  const paths = operandsOf(args, GREP_OPTION)
    .filter((word) => name !== "findstr" || !isSwitch(word))
    .slice(hasPattern ? 0 : 1);
  if (pipedFrom && !viaXargs && paths.length === 0) return {};
  const listsNames = hasOption(args, /^(-[a-zA-Z]{0,4}[lL][a-zA-Z]{0,4}|--files(-with(out)?-match(es)?)?)$/);
  const reads = [...paths, ...valuesOf(args, /^(-f|--file)$/)];
  return listsNames ? { action: "search" } : { action: "search", reads, hides: viaXargs ? "reads" : undefined };
};

const sed: Program = (invocation, command) => {
  const { args } = invocation;
  const given = valuesOf(args, /^(-[a-zA-Z]{0,3}e|--expression)$/);
  const operands = operandsOf(args, /^(-[a-zA-Z]{0,3}e|-f|--expression)$/);
  const scripts = given.length > 0 || args.includes("-f") ? given : operands.splice(0, 1);
  if (!hasOption(args, IN_PLACE)) return reading(operands, invocation, command);
  return editing(operands, "change", textsInSed(scripts.join("\n")));
};

const dd: Program = (invocation, command) => {
  const pathsOf = (key: string): string[] =>
    invocation.args.flatMap((arg) => (arg.startsWith(key) ? arg.slice(key.length) : []));
  const [reads, targets] = [pathsOf("if="), pathsOf("of=")];
  return targets.length > 0 ? { ...editing(targets, "write"), reads } : reading(reads, invocation, command);
};

/** A line editor changes its file only if its commands save it. */
const ed: Program = (invocation, command) => {
  const { args } = invocation;
  const files = operandsOf(args, /^-[cp]$/).filter((word) => !word.startsWith("+"));
  const given = [...valuesOf(args, /^-s?c$/), ...args.filter((word) => word.startsWith("+")), inputOf(command) ?? ""];
  const saves = /(?:^|[|+ ]|\\n):?(?:wq?|x)!?(?:$|[| ]|\\n)/m.test(given.join("\n"));
  return saves ? editing(files.slice(-1), "change") : { action: "run" };
};

/** Whether it is `perl -pi -e` or the like in Ruby, which takes its arguments as sed does. */
export const editsInPlace = ({ name, args }: Invocation): boolean =>
  (name === "perl" || name === "ruby") && hasOption(args, /^-[0-9plnaw]{0,6}i/);

const copier =
  (moves: boolean): Program =>
  (invocation, command) => {
    const { name, args } = invocation;
    if (hasCmdletParameter(args)) return itemCopier(moves)(invocation, command);
    const operands = operandsOf(args, name === "install" ? /^-[tmog]$/ : /^(-[te]|--exclude)$/).filter(
      (word) => !isSwitch(word),
    );
    const target = valuesOf(args, /^-t$/)[0] ?? operands.pop();
    return copying(operands, target, moves);
  };

// biome-ignore format: one family a line
export const FILE_PROGRAMS: readonly (readonly [names: string, Program])[] = [
  ["cat tac less more bat zcat strings rev base64 diff cmp comm md5sum sha256sum wc uniq", reader()],
  ["head tail", reader(/^-[nc]$/)],
  ["nl", reader(/^-[bnsvw]$/)],
  ["sort", reader(/^-[kto]$/)],
  ["cut", reader(/^-[bcdf]$/)],
  ["column fold paste", reader(/^-[cdsw]$/)],
  ["od xxd hexdump", reader(/^-[AjNtlsn]$/)],
  ["awk gawk", awk],
  ["jq yq", jq],
  ["type", reader(/^-(encoding|totalcount|head|tail)$/i)],
  ["grep egrep fgrep zgrep rg ag ack findstr", grep],
  ["find fd fdfind ls dir tree which whereis locate stat file du realpath readlink", () => ({ action: "search" })],
  ["sed gsed perl ruby", sed],
  ["ed ex", ed],
  ["dd", dd],
  ["tee", ({ args }, command) => editing(operandsOf(args), args.includes("-a") ? "append" : "write", { added: inputOf(command) })],
  ["touch", ({ args }) => editing(operandsOf(args, /^-[dtr]$/), "append")],
  ["truncate", ({ args }) => editing(operandsOf(args, /^-s$/), "write")],
  ["rm rmdir unlink shred del erase rd", ({ args }) => editing(operandsOf(args).filter((word) => !isSwitch(word)), "delete")],
  ["cp copy xcopy rsync ln", copier(false)],
  ["install", (invocation, command) => (hasOption(invocation.args, /^-D?m|^-D$/) ? copier(false)(invocation, command) : { action: "run" })],
  ["mv move", copier(true)],
  ["patch", ({ args }, command) => patching(inputOf(command), operandsOf(args, /^-[pido]$/)[0])],
  ["apply_patch applypatch", ({ args }, command) => patching(args[0] ?? inputOf(command))],
];
